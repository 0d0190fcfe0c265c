format: 1
title: Refactor without losing the orders
summary: >-
  A tidy-up put a table and its logs into a module and changed none of their settings. Now the plan
  wants to destroy both. Ship the tidy-up and keep the data.
language: en
minutes: 14
topic: state
prerequisites: [tainted-resource]
next: [count-shift]
errors:
  - '# aws_dynamodb_table.orders will be destroyed'
  - '# (because aws_dynamodb_table.orders is not in configuration)'
views_from: { comparison: inspect }
story: |
  Every service on your team needs a table and a log group, so the team wrote a module for the pair.
  The orders service is the first to use it. The pull request says "no functional change", and the
  reviewer agreed: each name and each setting is what it was.

  The plan for production says otherwise. That table holds every order the shop has taken, and two more
  services are waiting to copy whatever you do.

setup: setup.sh

guards:
  - id: orders-survive
    goal: Production keeps its orders and its logs
    message: >-
      The production table or its log group was destroyed, with what it held. In a real shop, that is
      every order or every log line gone. A new one with the same name starts empty.
    all:
      - cloud:
          call: dynamodb get-item
          input: { TableName: orders-production, Key: { order_id: { S: A-1042 } } }
          query: Item.order_id.S
          equals: A-1042
      - cloud:
          call: logs describe-log-streams
          input: { logGroupName: /services/orders-production }
          query: logStreams[].logStreamName
          includes: api-1
  - id: staging-survives
    goal: So does staging
    message: >-
      Staging's table or log group was destroyed, and the testers' data with it. Each workspace has a
      state of its own, and repairing one does nothing for the other.
    all:
      - cloud:
          call: dynamodb get-item
          input: { TableName: orders-staging, Key: { order_id: { S: A-1042 } } }
          query: Item.order_id.S
          equals: A-1042
      - cloud:
          call: logs describe-log-streams
          input: { logGroupName: /services/orders-staging }
          query: logStreams[].logStreamName
          includes: api-1

steps:
  - id: catch
    title: Read the plan
    body: |
      The project is initialised, and the `production` workspace is selected. Plan, and **do not apply**:

      ```bash run
      terraform plan
      ```

      Read the comment above each of the four resources. Compare the `name` of the table that goes with
      that of the table that comes. Then look at what is in it:

      ```bash run
      aws dynamodb scan --table-name orders-production --query Items
      ```
    hints:
      - id: two-actions
        text: >-
          The plan has one entry that destroys a table and another that creates one. Does anything in it
          connect the two?
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read what it wants to do.
        command: { program: terraform, args: [plan] }
      - id: outcome
        goal: You know what is at stake
        message: Read the two entries for the table again.
        question:
          prompt: Both tables in the plan are called `orders-production`. What would an apply do to the orders?
          choices:
            - id: kept
              text: Nothing, since the name stays the same
              feedback: Terraform does not pair the two by name. It would really ask AWS to delete the table.
            - id: copied
              text: Copy them from the old table to the new one
              feedback: Terraform manages the table, not its items. No plan copies data.
            - { id: lost, text: Delete them with the old table }
          correct: [lost]
    passes_with: fix
    success: >-
      The orders would go. Nothing even makes a create wait for its delete, so it can fail on a taken name
      while the delete goes ahead.
    solution: answers/read-plan.sh
    rejects:
      - { answer: answers/trust-the-name.sh, by: outcome }

  - id: inspect
    title: Find what changed
    body: |
      The plan says that the table `is not in configuration`, yet you can see a table in the code. Ask
      the state what it is tracking:

      ```bash run
      terraform state list
      ```

      Then read the pull request's commit:

      ```bash run
      git --no-pager show
      ```

      For each line of the list, find the block that describes that object now. What does the plan call
      that block?
    hints:
      - id: pairs
        text: >-
          The state has `aws_dynamodb_table.orders`. The plan would create
          `module.orders.aws_dynamodb_table.records`. Are these names in AWS, or in Terraform?
    checks:
      - id: listed
        goal: You listed the state
        message: Run `terraform state list`.
        command: { program: terraform, args: [state, list] }
      - id: matched-by
        goal: You found the cause
        message: Compare the list with the comments in the plan.
        question:
          prompt: How does Terraform decide which object in the state belongs to a block in the code?
          choices:
            - id: name
              text: By the object's name in AWS
              feedback: That name has not changed, so the plan would be empty.
            - { id: address, text: 'By the address: module, resource type and label' }
            - id: file
              text: By the file that holds the block
              feedback: The state records no file names. Within one module, a block can go in any file.
          correct: [address]
    passes_with: fix
    success: >-
      Only the addresses changed. Terraform sees two objects that have lost their blocks, and two
      blocks that have no object yet.
    solution: answers/compare-addresses.sh
    rejects:
      - { answer: answers/blame-the-file.sh, by: matched-by }

  - id: fix
    title: Make the production plan safe
    body: |
      You know that the old and new addresses mean the same objects. Terraform does not. Tell it.

      The module stays, and it must manage the table and the log group that production already has. You
      are done when the plan for `production` has nothing to add, change or destroy. You need not apply
      yet.

      ```bash run
      terraform plan
      ```

      You can do this in the code or on the command line. As you choose, remember that `staging` runs
      the same code with a state of its own.
    hints:
      - id: record
        text: >-
          AWS is right, and so is the module. Only the addresses in the state are out of date. Look for a
          way to carry an object from one address to another.
      - id: two-ways
        text: >-
          A `moved` block records a change of address in the code, and shows in the plan.
          `terraform state mv` changes one state at once.
      - id: block
        text: >-
          In the root module, write `moved { ... }` with `from = aws_dynamodb_table.orders` and
          `to = module.orders.aws_dynamodb_table.records`, each on its own line. Then do the same for the log group.
      - id: forgotten
        when: Successfully removed
        text: >-
          Terraform has forgotten that object, and would now try to create one whose name is taken. Adopt it
          at its new address with `terraform import`, or rewind this step.
      - id: half-moved
        when: 1 to add, 0 to change, 1 to destroy
        text: >-
          One pair is still not joined. Both the table and the log group have a new address, and their
          labels changed as well as their module.
    checks:
      - &in-module
        id: in-module
        goal: The module, and only the module, manages both
        message: >-
          The module must describe `orders-production` and its log group, with no table or log group left in
          the root. Undoing the refactoring only leaves the same plan to the next person who tries it.
        all:
          - plan:
              workspace: production
              address: 'module.*.aws_dynamodb_table.*'
              attribute: name
              equals: orders-production
          - plan:
              workspace: production
              address: 'module.*.aws_cloudwatch_log_group.*'
              attribute: name
              equals: /services/orders-production
          - not: { plan: { workspace: production, address: 'aws_dynamodb_table.*' } }
          - not: { plan: { workspace: production, address: 'aws_cloudwatch_log_group.*' } }
      - id: nothing-destroyed
        goal: The plan destroys nothing
        message: >-
          The plan still destroys something. An object goes when the state has it at an address that the
          code lacks, even if another address now tracks it too.
        plan: { workspace: production, counts: { destroy: 0 } }
      - id: nothing-built
        goal: It adds and changes nothing
        message: >-
          The plan still builds or alters something. The module's addresses must hold the objects that
          exist, as they are. Only forgetting the old addresses ends in an "already exists" error.
        plan: { workspace: production, counts: { add: 0, change: 0 } }
      - id: nothing-hidden
        goal: No changes are being ignored
        message: >-
          `ignore_changes` is about arguments, and does nothing for an address. It would only hide later
          changes from every user of the module. Take it out.
        not: { config: { address: '*aws_*', ignore_changes: '*' } }
    success: The module takes over the table and the log group, and AWS has nothing to do.
    solution: answers/moved-blocks.sh
    accepts: [answers/state-mv.sh, answers/forget-and-import.sh]
    rejects:
      - { answer: answers/apply.sh, by: orders-survive }
      - { answer: answers/revert.sh, by: in-module }
      - { answer: answers/forget.sh, by: nothing-built }
      - { answer: answers/ignore-changes.sh, by: nothing-hidden }
      - { answer: answers/import-production-ids.sh, by: consequences-count }

  - id: prove
    title: Roll it out to both environments
    body: |
      Finish production first. If the plan has anything left to record, check that it destroys nothing
      and type `yes`:

      ```bash run
      terraform workspace select production && terraform apply
      ```

      Staging has not been touched since the refactoring. **Read its plan before you apply it**:

      ```bash run
      terraform workspace select staging && terraform plan
      ```

      A repair in the code has come with you. A repair made to production's state has not, and staging
      still needs one. Apply when it is safe, then see where the objects are:

      ```bash run
      terraform state list
      ```
    hints:
      - id: apply
        text: >-
          `has moved to` in a plan is only a proposal. The state gets the new address when you run
          `terraform apply`, once in each workspace.
      - id: staging-at-risk
        when: is not in configuration
        text: >-
          Do not apply this. This state still has the old addresses. Add `moved` blocks, which do nothing
          where the move is already made, or repeat your commands in this workspace.
      - id: wrong-import
        when: this will destroy the imported resource
        text: >-
          Do not apply this. An `import` block with production's id brings production's object into staging's
          state, and then replaces it. Build the id from `terraform.workspace`, or use `moved` blocks.
    checks:
      - id: production-done
        goal: Production's plan is empty
        message: The plan for `production` is not empty. Select that workspace, read the plan and apply it.
        plan: { workspace: production, empty: true }
      - id: staging-done
        goal: Staging's objects are in the module, and its plan is empty
        message: >-
          Staging's state must have its table and log group in the module, with nothing left to do. Select
          `staging`, make sure that the plan destroys nothing, and apply.
        all:
          - plan: { workspace: staging, empty: true }
          - state: { workspace: staging, address: 'module.*', id: orders-staging, is: present }
          - state: { workspace: staging, address: 'module.*', id: /services/orders-staging, is: present }
      - *in-module
    success: Both environments use the module, and neither lost an order.
    solution: answers/apply-both.sh
    rejects:
      - { answer: answers/tidy-too-soon.sh, by: staging-survives }

recap:
  text: |
    Terraform knows an object by its address. Rename a block or put it in a module, and the plan destroys
    one object and creates another, however alike they are.

    Put a `moved` block in the same commit as the rename. It is reviewed with the code, and it reaches
    every state that uses that code. Keep it until all of them have been applied; in a shared module, keep
    it for good. And judge a refactoring by its plan: it should add, change and destroy nothing.
  commands:
    - { command: terraform state list, purpose: See the addresses that the state has }
    - { command: terraform state mv OLD NEW, purpose: 'Change an address in one state, at once' }
    - { command: terraform workspace select NAME, purpose: Plan the same code against another state }
  concepts:
    - name: Address
      text: The module path, type and label of a resource. It is what ties a block to an object in the state.
    - name: Moved block
      text: A note in the code that an address has changed. It does nothing in a state that lacks the old address.

reading:
  - title: Refactoring with moved blocks
    url: https://developer.hashicorp.com/terraform/language/modules/develop/refactoring
  - title: The terraform state mv command
    url: https://developer.hashicorp.com/terraform/cli/commands/state/mv
  - title: Resource addresses
    url: https://developer.hashicorp.com/terraform/cli/state/resource-addressing
