format: 1
title: Remove one tenant, and only one
summary: >-
  One name has left the middle of a list, and the plan wants to destroy the neighbours' audit logs too.
  Remove the right one, and make the list safe to edit.
language: en
minutes: 16
topic: state
prerequisites: [for-each-list, renamed-resource]
next: [already-exists]
errors:
  - '# aws_cloudwatch_log_group.audit[1] must be replaced'
  - '# (because index [3] is out of range for count)'
views_from: { comparison: inspect }
story: |
  Each customer of your service has an audit log, made from one list of names. For two years the list has
  only grown, one name at a time, at the end.

  Now Birch has left, and its contract says that its log must be deleted. Someone took `"birch"` out of
  the list: a change of one word. Alder, Cedar and Damson are staying, and their contracts say that their
  logs must be kept.

setup: setup.sh

guards:
  - id: logs-survive
    goal: Alder, Cedar and Damson keep their logs
    message: >-
      The audit log of a customer who is staying was destroyed. In production, that is a record which you
      promised to keep. A new group with the same name starts empty.
    all:
      - cloud: &has-stream
          call: logs describe-log-streams
          input: { logGroupName: /audit/alder }
          query: logStreams[].logStreamName
          includes: sign-ins
      - cloud: { <<: *has-stream, input: { logGroupName: /audit/cedar } }
      - cloud: { <<: *has-stream, input: { logGroupName: /audit/damson } }

steps:
  - id: catch
    title: Count the damage
    body: |
      The project is initialised, and Birch is already out of `terraform.tfvars`. You expect the plan to
      destroy one log group. Look, and **do not apply**:

      ```bash run
      terraform plan
      ```

      For each entry, note which customer's group is there *now*. In a changed argument, that is the value
      to the left of the arrow.
    hints:
      - id: replace
        text: '`-/+` means destroy, then create. A replaced log group loses its events, just as a destroyed one does.'
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read what it wants to do.
        command: { program: terraform, args: [plan] }
      - id: victims
        goal: You know whose logs would go
        message: Read the `name` line of each entry in the plan.
        question:
          prompt: Whose audit logs would this plan delete?
          choices:
            - id: birch
              text: Only Birch's
              feedback: The last line says `3 to destroy`. Whose are the other two?
            - id: damson
              text: Only Damson's, as the other two are just renamed
              feedback: A log group cannot be renamed. That is what `# forces replacement` says.
            - { id: three, text: "Birch's, Cedar's and Damson's" }
            - id: all
              text: Everyone's
              feedback: The plan has no entry for `/audit/alder`.
          correct: [three]
    passes_with: fix
    success: Birch's log would go, and so would that of everyone who came after Birch.
    solution: answers/read-plan.sh
    rejects:
      - { answer: answers/only-birch.sh, by: victims }

  - id: inspect
    title: See how the state files them
    body: |
      One `resource` block made all four groups, so the state needs a **key** to tell them apart. Print
      each key beside its group. You will want this list later:

      ```bash run
      terraform state pull | jq -r '.resources[].instances[] | "\(.index_key) \(.attributes.name)"'
      ```

      Now ask what the code wants under key 1:

      ```bash run
      echo 'var.tenants[1]' | terraform console
      ```
    hints:
      - id: shift
        text: The state has Birch at 1 and Cedar at 2. Where is Cedar in the list now, and what is at 3?
    checks:
      - id: looked
        goal: You looked in the state
        message: Print the keys and names with the first command.
        any:
          - command: { program: terraform, args: [state], without: [rm, mv, push] }
          - command: { program: terraform, args: [show] }
      - id: cause
        goal: You found the cause
        message: Compare what the state has under each key with what the list has there now.
        question:
          prompt: Why is Alder safe, and Cedar not?
          choices:
            - id: depends
              text: Cedar's group depends on Birch's
              feedback: Nothing in the block refers to another log group.
            - id: drift
              text: Someone changed Cedar's group outside Terraform
              feedback: The state and AWS agree. It is the code that wants something else under that key.
            - { id: position, text: "A group's key is its position in the list, and Cedar's has changed" }
          correct: [position]
    passes_with: fix
    success: With `count`, a customer is only a position. Take one out, and all those behind it become someone else.
    solution: answers/list-indexes.sh
    rejects:
      - { answer: answers/blame-drift.sh, by: cause }

  - id: fix
    title: Let Birch go, and nobody else
    body: |
      Repair the project and **apply** it, so that:

      - Birch's log group is deleted, and the other three are untouched and still managed;
      - from now on, a name can join or leave `tenants` at any position without harm to the rest;
      - `tenants` still takes a list of names, and the output `log_groups` still lists the groups' names.

      Plan after each edit. Apply only when the plan adds nothing and destroys `/audit/birch` alone.

      ```bash run
      terraform plan
      ```
    hints:
      - id: identity
        text: >-
          There are two jobs. The code needs a key that stays with a customer wherever it is in the list.
          And the state has to learn each survivor's new key.
      - id: for-each
        text: >-
          `for_each` over `toset(var.tenants)` keys each group by name, as in `audit["cedar"]`. That is a
          new address, so each survivor needs a `moved` block or a `terraform state mv`.
      - id: old-numbers
        text: >-
          Move from the numbers in the **state**, not from today's list: `audit[0]` to `audit["alder"]`,
          `audit[2]` to `audit["cedar"]` and `audit[3]` to `audit["damson"]`. Leave `audit[1]` to be destroyed.
      - id: not-moved
        when: 3 to add, 0 to change, 4 to destroy
        text: >-
          Do not apply this: it destroys all four. Terraform cannot tell that a numbered group and a named
          one are the same object until you say so.
      - id: splat
        when: Unsupported attribute
        text: >-
          With `for_each` the resource is a map, and `[*]` is for lists. In the output, take `values(...)`
          of it first, or write a `for` expression.
      - id: needs-a-set
        when: Invalid for_each argument
        text: '`for_each` takes a map or a set of strings. `toset()` makes a set from a list.'
    checks:
      - id: birch-gone
        goal: AWS has the three groups, and no other
        message: >-
          Only the groups of Alder, Cedar and Damson should be left, so apply once the plan is safe.
          Forgetting Birch's group does not delete it, and a placeholder in the list makes a group for nobody.
        cloud:
          call: logs describe-log-groups
          input: { logGroupNamePrefix: /audit/ }
          query: sort(logGroups[].logGroupName)
          equals: [/audit/alder, /audit/cedar, /audit/damson]
      - id: still-managed
        goal: Terraform manages the three, and `log_groups` lists them
        message: >-
          The state must hold the three groups and no other, and the export job needs their names as a
          list in the output `log_groups`.
        all:
          - state: { address: '*aws_cloudwatch_log_group.*', count: 3 }
          - state: { output: log_groups, includes: [/audit/alder, /audit/cedar, /audit/damson] }
      - id: any-order
        goal: The next edit of the list is safe too
        message: >-
          We planned with `tenants = ["damson", "elm", "cedar"]`. That should add Elm's group, destroy
          Alder's and do nothing else. With Cedar alone, nothing should be added. Each group must follow its name in `var.tenants`: renumbering the
          state only works until the next edit.
        all:
          - plan:
              { vars: &other { tenants: [damson, elm, cedar] }, counts: { add: 1, change: 0, destroy: 1 } }
          - plan: { vars: *other, output: log_groups, includes: [/audit/cedar, /audit/damson, /audit/elm] }
          - plan: { vars: { tenants: [cedar] }, counts: { add: 0, change: 0 } }
      - id: nothing-hidden
        goal: No changes are being ignored
        message: >-
          With `count`, ignoring the name just drops the last position: Damson's log goes and Birch's stays.
          With the right keys, there is nothing to ignore. Take `ignore_changes` out.
        not: { config: { address: '*aws_cloudwatch_log_group.*', ignore_changes: '*' } }
      - &quiet-plan
        id: quiet-plan
        goal: It is applied, and the plan is empty
        message: The plan still has something to do. Read it, and apply it only if it spares the customers who stay.
        plan: { empty: true }
    success: Birch's log is gone, the others never noticed, and each group now goes by its customer's name.
    solution: answers/for-each-and-moved.sh
    accepts: [answers/module-and-state-mv.sh]
    rejects:
      - { answer: answers/for-each-alone.sh, by: logs-survive }
      - { answer: answers/renumber.sh, by: any-order }
      - { answer: answers/placeholder.sh, by: birch-gone }
      - { answer: answers/ignore-changes.sh, by: nothing-hidden }
      - { answer: answers/rewrite-the-block.sh, by: nothing-else-changes }

  - id: prove
    title: Welcome a new tenant
    body: |
      Acacia has signed up. Put `"acacia"` at the **front** of the list in `terraform.tfvars`. This morning,
      that would have replaced every group. Check that the plan adds one and destroys none, then type `yes`:

      ```bash run
      terraform apply
      ```

      ```bash run
      aws logs describe-log-groups --query 'logGroups[].logGroupName'
      ```
    hints:
      - id: tfvars
        text: The line should read `tenants = ["acacia", "alder", "cedar", "damson"]`. Save it, then apply.
    checks:
      - id: acacia-added
        goal: Terraform has made Acacia's log group
        message: Add `"acacia"` to `tenants` in `terraform.tfvars`, and apply.
        all:
          - state: { id: /audit/acacia, is: present }
          - state: { address: '*aws_cloudwatch_log_group.*', count: 4 }
      - *quiet-plan
    success: One name in, one group made. The order of the list no longer matters.
    solution: answers/add-tenant.sh

recap:
  text: |
    `count` files its objects by position. That suits copies that are all alike, and a switch of 0 or 1.
    When each object has a name or data of its own, use `for_each` from the start, with a key that will
    never change.

    Going from one to the other changes every address, so move each object from the key that the state has
    for it. If you can, do that in a commit of its own, whose plan destroys nothing, and edit the list
    afterwards.
  commands:
    - { command: terraform state pull, purpose: 'See each instance with its key, as JSON' }
    - command: terraform state mv 'TYPE.NAME[2]' 'TYPE.NAME["key"]'
      purpose: Give one instance a new key. The single quotes keep the shell out of it
    - { command: terraform console, purpose: Ask what an expression comes to now }
  concepts:
    - name: Instance key
      text: The part of an address in brackets. It is a number with `count`, and a string with `for_each`.
    - name: Replacement
      text: A destroy and a create at one address. Nothing that the old object held is carried over.

reading:
  - title: The count meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/count
  - title: The for_each meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/for_each
  - title: Refactoring with moved blocks
    url: https://developer.hashicorp.com/terraform/language/modules/develop/refactoring
