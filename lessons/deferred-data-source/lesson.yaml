format: 1
title: A new tag wants to replace a security group
summary: >-
  You changed one tag on a VPC, and the plan destroys a security group in a module that nobody touched.
  Trace the chain between the two, and break it for good.
language: en
minutes: 15
topic: graph
prerequisites: [unknown-count]
next: [duplicate-name]
errors:
  - '# module.settlement.data.aws_vpc.this will be read during apply'
  - '# (depends on a resource or a module with changes pending)'
views_from: { graph: fix }
story: |
  Finance has renumbered its cost centres, and you have changed one value in `terraform.tfvars`. It ends up
  in a tag on the payments VPC. It should be the dullest change of the year.

  The plan also destroys the security group of the nightly settlement batch, and makes a new one. By day
  nothing runs in that group, so AWS would allow it. But another team's scheduler starts the batch with the
  group's id, and tonight no payment would be settled.

setup: setup.sh
remember:
  group:
    state: { address: module.settlement.aws_security_group.tasks, attribute: id }

guards:
  - id: group-survives
    goal: The batch's security group keeps its id
    message: >-
      The group `{{fact.group}}` was destroyed. A new one has the same name and another id, so in
      production the scheduler cannot start tonight's batch. Terraform does not take back a planned
      replacement when the unknown value turns out to be the same.
    cloud:
      call: ec2 describe-security-groups
      query: SecurityGroups[].GroupId
      includes: { fact: group }

steps:
  - id: catch
    title: Trace the replacement
    body: |
      The project is initialised, and applied with the old cost centre. Plan, and **do not apply**:

      ```bash run
      terraform plan
      ```

      There is no error, only three actions where you expected one. Keep just the lines that give reasons:

      ```bash run
      terraform plan -no-color | grep -E '^ *# [^(]|depends on|forces replacement'
      ```

      Work backwards. Which argument forces the replacement? Where does `modules/batch/main.tf` get it from?
      And why does Terraform not have that value yet?
    hints:
      - id: marker
        text: Find `# forces replacement`. The argument's name is at the start of that line.
      - id: brackets
        text: >-
          The line in brackets under the data source gives the reason for its delay. The data source has no
          dependency of its own, so look at how its module is called.
    checks:
      - id: argument
        goal: You found the argument
        message: Look for the line of the plan that ends with `# forces replacement`.
        question:
          prompt: Which argument of the security group forces its replacement?
          correct: [vpc_id]
      - id: why-late
        goal: You found why it is unknown
        message: Read the comment under the data source, then the `module` block in `main.tf`.
        question:
          prompt: Why is its value `(known after apply)`?
          choices:
            - id: new-vpc
              text: The VPC is being replaced, and will get a new id
              feedback: The VPC `will be updated in-place`. Its id stays the same.
            - id: always
              text: Data sources are always read during apply
              feedback: They are read during the plan when they can be. This one was, until the tag changed.
            - id: pending
              text: The lookup must wait for any pending change to the VPC, even a tag
            - id: no-match
              text: The lookup no longer matches the VPC's tags
              feedback: It matches on `Name`, which has not changed. And a lookup that finds no VPC is an error.
          correct: [pending]
    passes_with: fix
    success: >-
      `depends_on` on a module holds for everything in it. A pending tag delays the lookup, a delayed lookup
      has an unknown id, and a group cannot change its VPC in place.
    solution: answers/trace-the-plan.sh
    rejects:
      - { answer: answers/blame-the-vpc.sh, by: why-late }

  - id: fix
    title: Break the chain
    body: |
      Whoever wrote that `depends_on` had a reason: when the VPC is new, the module must wait for it. But it
      makes the module wait for *everything* about the VPC. How much of the VPC does it need?

      Change the code, in the module too if you like, so that:

      - the new cost centre reaches the VPC, and `{{fact.group}}` stays, under Terraform's management;
      - the next change of a tag is just as harmless;
      - if the VPC is ever really replaced, the group follows it in the same run.

      A good plan is enough for this step.

      ```bash run
      terraform plan
      ```
    hints:
      - id: known
        text: >-
          In the plan, the VPC's own `id` is known, though its tags are changing. Only the looked-up copy is
          unknown.
      - id: same-project
        text: >-
          The module searches AWS for something that its caller manages. A reference could give it both the
          value and the order.
      - id: input
        text: >-
          Give the module a variable for the VPC's id, pass it `aws_vpc.payments.id`, and remove the lookup and
          the `depends_on`.
      - id: still-late
        when: will be read during apply
        text: >-
          While a lookup is delayed, the id that it will find is unknown. Do not apply a plan in which the group `must
          be replaced`, even though you know that the id will be the same.
      - id: targeted
        when: Resource targeting is in effect
        text: >-
          Applying the tag alone makes today's plan quiet. The chain is still there for the next person who
          touches the VPC.
    checks:
      - id: group-stays
        goal: The plan keeps the group
        message: The plan must destroy nothing, and Terraform must still manage `{{fact.group}}`.
        all:
          - plan: { counts: { destroy: 0 } }
          - plan: { address: '*aws_security_group.*', attribute: id, equals: { fact: group } }
      - id: tag-goes-out
        goal: The VPC gets the new cost centre
        message: >-
          The VPC's `CostCentre` tag must become `cc-4471`. Undoing or ignoring the edit quietens the plan, and
          sends the bill to the wrong place.
        plan: { address: '*aws_vpc.*', attribute: tags_all.CostCentre, equals: cc-4471 }
      - id: nothing-hidden
        goal: No change to the group is ignored
        message: >-
          `ignore_changes` hides the symptom. On the day that the VPC is really replaced, Terraform would not
          plan a group in the new one. Take it out.
        not:
          config: { address: '*aws_security_group.*', ignore_changes: '*' }
      - &next-tag
        id: next-tag
        goal: The next change of a tag goes out, and destroys nothing
        message: >-
          We planned with yet another `cost_centre`. It must reach the VPC's tag, and the group's `vpc_id` must
          stay known meanwhile. Applying the tag with `-target` gets past this one edit only, and ignoring
          tags drops the next.
        all:
          - plan: { vars: &later { cost_centre: cc-9000 }, counts: { destroy: 0 } }
          - plan: { vars: *later, address: '*aws_vpc.*', attribute: tags_all.CostCentre, equals: cc-9000 }
      - id: follows-the-vpc
        goal: The group would follow a new VPC
        message: >-
          We planned with another `vpc_cidr`, which replaces the VPC, and the group stayed behind. A pasted id,
          or a lookup by name that waits for nothing, still gives the old VPC. In an empty account there
          would be none to find.
        plan: { vars: { vpc_cidr: 10.41.0.0/16 }, address: '*aws_security_group.*', action: replace }
    success: The group now depends on the VPC's id, and a tag does not change an id.
    solution: answers/pass-the-id.sh
    accepts: [answers/look-up-by-id.sh]
    rejects:
      - { answer: answers/apply-the-replacement.sh, by: group-survives }
      - { answer: answers/tag-first.sh, by: next-tag }
      - { answer: answers/tag-then-ignore.sh, by: next-tag }
      - { answer: answers/drop-depends-on.sh, by: follows-the-vpc }
      - { answer: answers/ignore-both.sh, by: nothing-hidden }

  - id: prove
    title: Apply it, and rehearse the next edit
    body: |
      Apply, if you have not yet. Type `yes` when the plan destroys nothing:

      ```bash run
      terraform apply
      ```

      An empty plan would prove little now, since the old code gave one too on most days. So rehearse the next
      edit, without touching a file. This should change the VPC and nothing else:

      ```bash run
      terraform plan -var cost_centre=cc-9000
      ```

      And the group should still be `{{fact.group}}`:

      ```bash run
      aws ec2 describe-security-groups --filters Name=group-name,Values=settlement-tasks --query 'SecurityGroups[].GroupId' --output text
      ```
    hints:
      - id: plan-only
        text: The rehearsal is only a plan. If you applied it, apply again without `-var`.
    checks:
      - id: applied
        goal: The new cost centre is applied, and the plan is empty
        message: Apply until the VPC is tagged `cc-4471` and the plan is empty.
        all:
          - cloud:
              call: ec2 describe-vpcs
              query: Vpcs[].Tags[] | [?Key=='CostCentre'].Value
              equals: [cc-4471]
          - plan: { empty: true }
      - id: rehearsed
        goal: You rehearsed another edit
        message: Run `terraform plan` with another value for `cost_centre`.
        command:
          { program: terraform, args: [plan, '-var=cost_centre=*'], without: ['-var=cost_centre=cc-4471'] }
      - id: why-rehearse
        goal: You know what the rehearsal shows
        message: Think of when the old code's lookup had to wait.
        question:
          prompt: Why does that plan prove more than an empty one?
          choices:
            - id: refresh
              text: '`-var` makes Terraform read everything from AWS again'
              feedback: Every plan refreshes, with or without `-var`.
            - { id: pending, text: 'A change is pending, which is when the old code put off its read' }
            - id: saved
              text: It records the new value in the state
              feedback: A plan writes nothing to the state.
          correct: [pending]
      - *next-tag
    success: One tag changed, and nothing else. Tonight's batch starts in the group that it always had.
    solution: answers/apply.sh
    rejects:
      - { answer: answers/credit-the-refresh.sh, by: why-rehearse }
      - { answer: answers/tag-then-ignore.sh, by: next-tag }

recap:
  text: |
    A data source is read during the plan, unless an argument is unknown or something that it depends on has
    a change pending. Then its results are unknown, and an unknown value in an argument that cannot change in
    place forces a replacement. `depends_on` on a module puts every data source inside at that risk.

    Pass values into modules, and let the references give the order. Do not look up what the same
    configuration manages. When a plan replaces something over a value that is `(known after apply)`, search
    it for `will be read during apply`.
  commands:
    - command: terraform plan -no-color | grep -E '^ *# [^(]|depends on|forces replacement'
      purpose: Reduce a plan to its actions and their causes
    - { command: terraform plan -var NAME=VALUE, purpose: Rehearse an edit without making it }
  concepts:
    - name: Deferred read
      text: A data source that is read during apply, marked `<=` in the plan. Its results are unknown till then.
    - name: depends_on on a module
      text: An edge from every resource and data source in the module to the whole of what it names.

reading:
  - title: Data sources, and when they are read
    url: https://developer.hashicorp.com/terraform/language/data-sources
  - title: The depends_on meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/depends_on
  - title: Module composition
    url: https://developer.hashicorp.com/terraform/language/modules/develop/composition
