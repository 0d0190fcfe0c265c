format: 1
title: Get a clean-up past a protected table
summary: >-
  A small change of names and tags will not even plan, and the error suggests switching off a safeguard.
  Find out what it is guarding against, and ship the change safely.
language: en
minutes: 14
topic: state
prerequisites: [renamed-resource]
next: [two-states]
errors:
  - 'Error: Instance cannot be destroyed'
  - 'Resource aws_dynamodb_table.ledger has lifecycle.prevent_destroy set, but the plan calls for this resource to be destroyed.'
story: |
  The company has a new standard: names say their environment, and everything carries a cost centre.
  Exceptions to the names are allowed for a good reason. Finance wants the tags by the end of the month.

  For the payments service, it was a commit of a few lines. Nobody asked to destroy anything. Yet every
  plan now fails, saying that something cannot be destroyed, and no other change can ship until it passes.

setup: setup.sh

guards:
  - id: ledger-survives
    goal: The ledger keeps its entries
    message: >-
      The table `payments-ledger` was destroyed. In production, that was the record of every payment and
      refund. `prevent_destroy` protects only while it is in the code: switch it off or delete its block,
      and nothing stops the apply.
    cloud:
      call: dynamodb get-item
      input: { TableName: payments-ledger, Key: { entry_id: { S: P-7731 } } }
      query: Item.entry_id.S
      equals: P-7731

frees:
  - type: aws_cloudwatch_log_group
    attribute: retention_in_days
    reason: The only log group holds scratch output, which nobody needs.

steps:
  - id: catch
    title: Read the error
    body: |
      The project is initialised, and the commit is not yet applied. Try to plan:

      ```bash run
      terraform plan
      ```

      The error offers two ways to carry on. **Take neither yet.** First work out who is refusing, and
      what.
    hints:
      - id: source
        text: The error names a setting. Find it in `main.tf`. Is it an argument of the table, or of Terraform?
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read the error.
        command: { program: terraform, args: [plan] }
      - id: who
        goal: You know who refused
        message: Read the error's last paragraph again.
        question:
          prompt: What stopped this run?
          choices:
            - id: aws
              text: AWS refused to delete the table
              feedback: A plan only reads. Nobody has asked AWS to delete anything.
            - {
                id: terraform,
                text: 'Terraform planned to destroy the table, and a rule in the code forbids that',
              }
            - id: edits
              text: A rule in the code forbids any change to the table
              feedback: '`prevent_destroy` allows updates in place. It objects only to a destroy, or a replacement.'
          correct: [terraform]
    passes_with: fix
    success: The safeguard did its job. The fault is whatever made the plan want to destroy the table.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/blame-aws.sh, by: who }

  - id: inspect
    title: Find what asks for the destroy
    body: |
      The error points at the table's block, and does not say why it would go. But above the error,
      Terraform prints as much of the plan as it made. Pick out the reasons:

      ```bash run
      terraform plan -no-color 2>&1 | grep -E '# aws_|forces replacement'
      ```

      Then read the commit. It does not touch the table's block at all, so follow the references:

      ```bash run
      git --no-pager show
      ```
    hints:
      - id: two-edits
        text: >-
          The commit changes two locals, and the table uses both. One can be changed in place. The other
          feeds the argument that is marked `# forces replacement`.
    checks:
      - id: argument
        goal: You named the argument
        message: Find the table's line that ends in `# forces replacement`, and give the word before the `=`.
        question:
          prompt: Which argument of the table forces its replacement?
          correct: [name, the name, aws_dynamodb_table.ledger.name]
    passes_with: fix
    success: >-
      DynamoDB cannot rename a table. To get the new name, Terraform would delete the ledger and make an
      empty one.
    solution: answers/find-argument.sh
    rejects:
      - { answer: answers/blame-tags.sh, by: argument }

  - id: fix
    title: Ship what is safe
    body: |
      Moving the ledger's data is a project of its own, and not today's. Ship the rest, and **apply** it:

      - the ledger stays the same table, managed and protected, and gets the new tag;
      - the debug log group takes its new name and tag, and may be replaced to do so;
      - the code tells the truth about the table, and the service is still told where to find it.

      ```bash run
      terraform plan
      ```

      :::aside[What about the error's own advice?]
      Switching off `prevent_destroy` is right when you do mean to destroy the object. `-target` plans
      around the table for one run, and the next plain plan fails again. Neither asks why the table was to go.
      :::
    hints:
      - id: exception
        text: The standard allows exceptions. Which resource needs one, and for which argument?
      - id: other-users
        text: >-
          The table's name need not come from `local.prefix`. And it is spelt out in more than one place: look
          at `outputs.tf`.
      - id: literal
        text: >-
          Give the table `name = "payments-ledger"`, with a comment that says why. Have the output read
          `aws_dynamodb_table.ledger.name`. Leave the prefix as the standard wants it.
      - id: unprotected
        when: aws_dynamodb_table.ledger must be replaced
        text: >-
          This plan deletes the ledger. Without `prevent_destroy` it would pass, and be no safer. Change what
          forces the replacement.
      - id: forgotten
        when: Successfully removed 1 resource
        text: >-
          Terraform has forgotten the ledger, and would make an empty table beside it. Bring it back with
          `terraform import aws_dynamodb_table.ledger payments-ledger`.
    checks:
      - &still-managed
        id: still-managed
        goal: Terraform manages the real ledger, and no other table
        message: >-
          The state's table must be `payments-ledger`. Forgetting it gets round the error, but leaves the
          payments in a table that nobody manages, and gives the service an empty one.
        state: { address: '*aws_dynamodb_table.*', attribute: name, equals: payments-ledger }
      - id: still-protected
        goal: It still has `prevent_destroy`
        message: The table needs `prevent_destroy = true`. It has just saved the ledger once, and may have to again.
        config: { address: '*aws_dynamodb_table.*', prevent_destroy: true }
      - id: shipped
        goal: The new tags and the log group's new name are applied
        message: >-
          The table and the log group both need the tag `CostCentre`, and the log group needs the name
          `payments-prod-debug`. Undoing the whole commit ships nothing, and `-target` ships only a part.
        all:
          - state: { address: '*aws_dynamodb_table.*', attribute: tags_all.CostCentre, equals: '4100' }
          - state: { address: '*aws_cloudwatch_log_group.*', attribute: name, equals: payments-prod-debug }
          - state: { address: '*aws_cloudwatch_log_group.*', attribute: tags_all.CostCentre, equals: '4100' }
      - &outputs-true
        id: outputs-true
        goal: The outputs name things that exist
        message: >-
          `ledger_table` must be `payments-ledger`, and `debug_log_group` must be `payments-prod-debug`. Otherwise
          the next deployment sends the service to something that is not there. See how `outputs.tf` builds them.
        all:
          - plan: { output: ledger_table, equals: payments-ledger }
          - plan: { output: debug_log_group, equals: payments-prod-debug }
      - id: nothing-hidden
        goal: No changes are being ignored
        message: >-
          With `ignore_changes`, the table survives, but the code gives it a name that it does not have. That
          misleads each reader, and whatever builds the name the same way. Write the real name instead.
        not: { config: { address: '*aws_*', ignore_changes: '*' } }
      - &quiet-plan
        id: quiet-plan
        goal: The plan is empty
        message: The plan still has something to do. Apply it once the table is only updated in place.
        plan: { empty: true }
    success: The standard is in, with one honest exception, and the ledger has every entry.
    solution: answers/keep-the-name.sh
    accepts: [answers/table-of-exceptions.sh]
    rejects:
      - { answer: answers/lift-the-protection.sh, by: ledger-survives }
      - { answer: answers/forget.sh, by: still-managed }
      - { answer: answers/revert.sh, by: shipped }
      - { answer: answers/stale-output.sh, by: outputs-true }
      - { answer: answers/ignore-name.sh, by: nothing-hidden }
      - { answer: answers/target-the-table.sh, by: quiet-plan }

  - id: prove
    title: Add a lock that outlives the code
    body: |
      `prevent_destroy` is not kept in the state or in AWS. If someone deletes the table's block, the
      protection goes with it. Nor does it stop the console or the AWS CLI.

      DynamoDB has a protection of its own. Set `deletion_protection_enabled = true` on the table, and keep
      `prevent_destroy` too. Check that the plan is one update in place, then type `yes`:

      ```bash run
      terraform apply
      ```

      Ask AWS whether it is on:

      ```bash run
      aws dynamodb describe-table --table-name payments-ledger --query Table.DeletionProtectionEnabled
      ```
    hints:
      - id: where
        text: It is an argument of the table, so it goes beside `hash_key`, and not in `lifecycle`.
    checks:
      - id: aws-protects
        goal: AWS protects the table too
        message: Set `deletion_protection_enabled = true` on the table, and apply.
        cloud:
          call: dynamodb describe-table
          input: { TableName: payments-ledger }
          query: Table.DeletionProtectionEnabled
          equals: true
      - *still-managed
      - *outputs-true
      - *quiet-plan
    success: Now Terraform refuses to plan the table's end, and AWS refuses to carry it out.
    solution: answers/protect-in-aws.sh

recap:
  text: |
    `Instance cannot be destroyed` is a safeguard at work, and the fault lies elsewhere. Read the plan above
    the error, find `# forces replacement`, and trace that value back. Lift the protection only when you
    mean to lose the object.

    Be wary of building the name of anything that holds data from a shared prefix: one edit then replaces
    them all. Pass names on by referring to the resource, and never by spelling them twice. For what you cannot
    afford to lose, turn on the cloud's own deletion protection as well.
  commands:
    - command: terraform plan -no-color 2>&1 | grep -E '# aws_|forces replacement'
      purpose: Pick the actions and their reasons out of a long plan
    - { command: git --no-pager show, purpose: Read the last commit }
  concepts:
    - name: prevent_destroy
      text: A rule that fails any plan to destroy or replace a resource. It holds only while the block is in the code.
    - name: Deletion protection
      text: A setting on the object itself. The cloud refuses to delete it, whoever asks, until it is turned off.

reading:
  - title: The lifecycle meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle
  - title: The aws_dynamodb_table resource
    url: https://registry.terraform.io/providers/hashicorp/aws/5.70.0/docs/resources/dynamodb_table
  - title: DynamoDB tables and deletion protection
    url: https://docs.aws.amazon.com/amazondynamodb/latest/developerguide/WorkingWithTables.Basics.html
