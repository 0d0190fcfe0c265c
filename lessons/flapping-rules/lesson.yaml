format: 1
title: Stop a firewall rule from flapping
summary: >-
  One apply closes a port and the next opens it again, with no change to the code. End the flapping
  without cutting the application off from its database.
language: en
minutes: 18
topic: drift
prerequisites: [security-group-cycle, already-exists]
next: [bucket-notifications]
errors:
  - '# aws_security_group.orders_db will be updated in-place ~ ingress = [ - { - cidr_blocks = ['
views_from: { comparison: owners }
story: |
  Last week the monitoring team opened a port on the orders database, so that they could collect its
  metrics. Since then the graphs have been full of holes. The metrics stop after one deploy and come back
  after the next. Every run of the pipeline is green.

  Yesterday the database's disk nearly filled during one of those holes, and no alert fired. You are to
  keep that port open for good. Take care: the same security group lets the shop reach its orders.

setup: setup.sh
remember:
  group:
    state: { address: aws_security_group.orders_db, attribute: id }
  rule:
    script: { run: rule-id.sh }

guards:
  - id: database-reachable
    goal: The rule for port 5432 is never revoked
    message: >-
      The rule `{{fact.rule}}`, which lets the application reach the database, was revoked. In production, no
      new connection got through from that moment, and orders failed. Making a rule like it afterwards does
      not undo that. Rewind, and keep the rule that is there.
    cloud:
      call: ec2 describe-security-group-rules
      input: { Filters: [{ Name: group-id, Values: [{ fact: group }] }] }
      query: SecurityGroupRules[].SecurityGroupRuleId
      includes: { fact: rule }

steps:
  - id: reproduce
    title: Watch it flap
    body: |
      The project is applied, and just now both ports are open. A small script asks AWS for the group's rules:

      ```bash run
      ./rules.sh
      ```

      Do what the pipeline does. Read the plan that this shows, type `yes`, and see what is left:

      ```bash run
      terraform apply; ./rules.sh
      ```

      Port 5432 shows in that plan as both `-` and `+`. The provider sends AWS only the real difference, so
      that rule keeps its id. Look for the port that has a `-` and no `+`.

      Change nothing, and do it once more. Which resource is in the plan this time?

      ```bash run
      terraform apply; ./rules.sh
      ```
    hints:
      - id: comment-lines
        text: >-
          In each plan, find the line that starts with `# aws_`. It names the resource, and what will be
          done to it.
      - id: inside
        text: >-
          The first plan says `0 to destroy`. Look inside the resource all the same, for lines that start
          with `-`.
    checks:
      - id: applied
        goal: You ran an apply
        message: Run `terraform apply` twice, and read each plan before you type `yes`.
        command: { program: terraform, args: [apply] }
      - id: pattern
        goal: You saw the pattern
        message: Compare the resource that each of the two plans names.
        question:
          prompt: What happens to the rule for port 9187?
          choices:
            - id: replaced
              text: Its own resource is destroyed by one apply, and created by the next
              feedback: Neither plan destroys a resource. See which one the first plan updates.
            - id: take-turns
              text: An update of the group removes it, and then its own resource creates it again
            - id: outside
              text: Something outside Terraform removes it between applies
              feedback: It was there just before the first apply, and gone just after.
          correct: [take-turns]
    passes_with: fix
    success: >-
      Two resources take turns, and each undoes the other's work. The removal is hidden in an update, so the
      plan's last line never warns of it.
    solution: answers/apply-twice.sh
    rejects:
      - { answer: answers/blame-outsiders.sh, by: pattern }

  - id: owners
    title: Ask why the group objects
    body: |
      Why should the *group* remove a rule that another resource made? With both ports open, see what a
      refresh adds to the group's record in the state. This changes nothing:

      ```bash run
      terraform plan -refresh-only
      ```

      Then see where the code declares rules, and open those files:

      ```bash run
      grep -n ingress *.tf
      ```

      AWS has one kind of rule, and does not record which resource made it. The provider has two ways to
      write one: **inline**, as an `ingress` block in the group, or **standalone**, as a resource of its own.
    hints:
      - id: closed
        text: >-
          If `./rules.sh` shows only one rule, apply once more to open port 9187. Then run the refresh again.
      - id: count
        text: >-
          How many entries does the group's `ingress` have after a refresh? How many does its block in
          `database.tf` list?
    checks:
      - id: refreshed
        goal: You looked at a refresh
        message: Run `terraform plan -refresh-only`.
        command: { program: terraform, args: [plan, -refresh-only] }
      - id: why
        goal: You explained the removal
        message: Compare the rules that a refresh finds for the group with those in its block.
        question:
          prompt: Why does the group's update remove port 9187?
          choices:
            - id: order
              text: A `depends_on` is missing, so the two resources run in the wrong order
              feedback: The rule already refers to the group. In any order, the two would still disagree.
            - id: stale
              text: The state is out of date, and needs a refresh
              feedback: Every plan refreshes first. That is how the group learns of the rule that it then removes.
            - id: whole-list
              text: Its inline blocks stand for the whole list of inbound rules, and 9187 is not among them
          correct: [whole-list]
    passes_with: fix
    success: >-
      One `ingress` block makes the group the owner of every inbound rule. So port 9187 has two owners: one
      says that it must be open, and the other that it must not.
    solution: answers/find-owners.sh
    rejects:
      - { answer: answers/blame-the-order.sh, by: why }

  - id: fix
    title: End the fight
    body: |
      Change the code so that each rule has exactly one owner, and apply it. You are done when:

      - this same group has both ports open, each to its own subnet, and nothing else;
      - Terraform manages both rules, so that it could build them again;
      - the plan is empty.

      The shop is taking orders, so the rule for port 5432 must stay in place **throughout**. Read every plan
      before you apply it:

      ```bash run
      terraform plan
      ```
    hints:
      - id: choose
        text: >-
          Either style works if it is the only one. The provider's documentation recommends standalone rules,
          and they let each team keep its own in its own file.
      - id: no-block
        text: >-
          A group with no `ingress` block leaves its inbound rules alone. That is not the same as
          `ingress = []`, which says that there must be no rules, and revokes them all.
      - id: exists
        text: >-
          Moving a rule in the code does not move it in the state. If a plan offers to create a rule that AWS
          already has, how do you tell Terraform that it exists?
      - id: import
        text: |
          Replace the inline block with an `aws_vpc_security_group_ingress_rule` like the one in
          `monitoring.tf`. Adopt the live rule by its id, then plan and apply:

          ```hcl
          import {
            to = aws_vpc_security_group_ingress_rule.postgres
            id = "{{fact.rule}}"
          }
          ```
      - id: duplicate
        when: InvalidPermission.Duplicate
        text: >-
          AWS still has that rule, and refuses a second one like it. Do not revoke it to make room. Import it
          into your new resource, by the id that `./rules.sh` shows.
      - id: no-modify
        when: ModifySecurityGroupRules
        text: >-
          Your resource differs from the live rule, perhaps by a description. Real AWS can change a rule in
          place, but this emulator cannot. Make the code match the rule as it is.
    checks:
      - &both-open
        id: both-open
        goal: Both ports are open in AWS, and nothing else is
        message: >-
          The group must have exactly two inbound rules: TCP 5432 from `10.30.1.0/24`, and TCP 9187 from
          `10.30.9.0/24`. With less, someone is cut off. With more, the database is open to too much.
          `./rules.sh` shows what it has now.
        cloud:
          call: ec2 describe-security-group-rules
          input: { Filters: [{ Name: group-id, Values: [{ fact: group }] }] }
          query: >-
            sort(SecurityGroupRules[?!IsEgress].join('', [IpProtocol, ' ', to_string(FromPort), '-',
            to_string(ToPort), ' from ', CidrIpv4 || 'elsewhere']))
          equals: [tcp 5432-5432 from 10.30.1.0/24, tcp 9187-9187 from 10.30.9.0/24]
      - &one-style
        id: one-style
        goal: No rule has two owners
        message: >-
          The group has inline rules, and the state has a standalone one too. Even if the two agree today, the
          next edit to either starts the fight again. Keep one style.
        any:
          - not: &inline
              config: { address: '*aws_security_group.*', attribute: ingress }
          - state: { address: '*aws_*security_group*_rule.*', is: absent }
      - &all-managed
        id: all-managed
        goal: Terraform has a record of the group and both rules
        message: >-
          The group, or one of its rules, is live in AWS but has no resource of its own in the state. The plan
          cannot see it, and a rebuild would come up without it. Declare it, import it and apply.
        all:
          - state: { address: '*aws_security_group.*', id: { fact: group }, is: present }
          - state: { address: '*aws_vpc.*', is: present }
          - any:
              - *inline
              - state: { address: '*aws_*security_group*_rule.*', count: 2 }
              - state: { address: '*aws_vpc_security_group_ingress_rule.*', count: 2 }
      - &quiet-plan
        id: quiet-plan
        goal: Your change is applied, and the plan is empty
        message: The plan still wants to do something. Read it, and apply it if it leaves port 5432 alone.
        plan: { empty: true }
    success: Each rule has one owner, both ports are open, and the shop never lost its database.
    solution: answers/standalone.sh
    accepts: [answers/all-inline.sh, answers/older-resource.sh]
    rejects:
      - { answer: answers/delete-inline.sh, by: all-managed }
      - { answer: answers/declare-twice.sh, by: one-style }
      - { answer: answers/ignore-ingress.sh, by: one-style }
      - { answer: answers/drop-metrics.sh, by: both-open }
      - { answer: answers/make-room.sh, by: database-reachable }

  - id: prove
    title: Test what the plan can see
    setup: open-ssh.sh
    body: |
      A day has passed, and the metrics have had no holes. But last night someone was debugging in the AWS
      console, and may have left something behind. Would your pipeline notice? With this flag, a plan exits
      with 0 if it is empty and 2 if it is not:

      ```bash run
      terraform plan -detailed-exitcode; echo "exit status $?"
      ```

      Now ask AWS:

      ```bash run
      ./rules.sh
      ```

      Bring the group back to its two rules. If your rules are inline, the plan has seen the stranger and an
      apply removes it. If they are standalone, you will need `aws ec2 revoke-security-group-ingress`.
    hints:
      - id: flags
        text: >-
          The command takes `--group-id {{fact.group}}`, and `--security-group-rule-ids` with an id from
          `./rules.sh`. Check the port on that line before you copy it.
    checks:
      - *both-open
      - id: empty-plan
        goal: You know what an empty plan proves
        message: Think of which objects a plan reads and compares.
        question:
          prompt: A group's rules are all standalone, and the plan is empty. What does that prove?
          choices:
            - id: exact
              text: The group has exactly the rules in the code
              feedback: Each standalone resource watches its own rule. None of them watches for extra ones.
            - { id: managed, text: 'The rules in the code are in place, though there may be others' }
            - id: nothing
              text: Nothing, since a plan compares the code only with the state
              feedback: A plan reads each managed object from AWS first. It would notice if port 9187 closed.
          correct: [managed]
      - *one-style
      - *all-managed
      - *quiet-plan
    success: >-
      The stray rule is gone and yours have stayed. Inline rules remove every stranger, a colleague's rule
      included. Standalone rules leave room for others, and for mistakes.
    solution: answers/close-ssh.sh
    rejects:
      - { answer: answers/trust-the-plan.sh, by: empty-plan }

recap:
  text: |
    When plans take turns to undo each other, look for two resources that own the same thing. Write a
    group's rules all inline or all standalone, and never both. Before you add a rule to a group from a
    module, look at how the module writes its own.

    To change style on a live group, change the owner and leave the rule alone: import it into its new
    resource, or make Terraform forget the old one. Catch this fault on its first day by planning again
    straight after each apply, and failing the pipeline unless that plan is empty.
  commands:
    - { command: terraform plan -refresh-only, purpose: See what a refresh finds that the state lacks }
    - { command: terraform plan -detailed-exitcode, purpose: Exit with 2 when the plan is not empty }
    - { command: terraform import ADDRESS ID, purpose: Give a live rule to a standalone resource }
  concepts:
    - name: Inline rule
      text: An `ingress` or `egress` block in the group. Together they are the whole list for that direction.
    - name: Standalone rule
      text: A resource that manages one rule, and knows nothing of the group's other rules.
    - name: Flapping
      text: Applies that alternate between two results, because no one result satisfies all of the code.

reading:
  - title: The aws_security_group resource, and its warning on mixing styles
    url: https://registry.terraform.io/providers/hashicorp/aws/5.70.0/docs/resources/security_group
  - title: The aws_vpc_security_group_ingress_rule resource
    url: https://registry.terraform.io/providers/hashicorp/aws/5.70.0/docs/resources/vpc_security_group_ingress_rule
  - { title: Import blocks, url: 'https://developer.hashicorp.com/terraform/language/import' }
