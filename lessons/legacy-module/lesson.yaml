format: 1
title: Make an old module take for_each
summary: >-
  A module that served one customer refuses to serve two. Bring it up to date, while the first customer's data
  stays whole and stays in Europe.
language: en
minutes: 18
topic: providers
prerequisites: [count-shift, orphaned-provider]
next: [upgrade-aws-6]
errors:
  - 'Error: Module is incompatible with count, for_each, and depends_on'
  - 'The module at module.store is a legacy module which contains its own local provider configurations, and so calls to it may not use the count, for_each, or depends_on arguments.'
views_from: { comparison: fix }
story: |
  Your portal runs in the United States, but its contracts say that customers' records stay in Europe. One small
  module sees to that. So far it has had one tenant, Acme, whose table is live.

  Birch signed yesterday and starts tomorrow, and sales promise more. So a colleague put `for_each` on the module
  call, to make each new tenant one more word in a list. Now not even `terraform init` works.

setup: setup.sh
remember:
  acme_arn:
    cloud:
      call: dynamodb describe-table
      region: eu-west-1
      input: { TableName: records-acme }
      query: Table.TableArn

guards:
  - id: records-survive
    goal: Acme's records survive
    message: >-
      Acme's table was destroyed, with its records. To Terraform, `module.store` and `module.store["acme"]` are
      different things unless you say otherwise. A new table of the same name is empty.
    cloud:
      call: dynamodb get-item
      region: eu-west-1
      input: { TableName: records-acme, Key: { id: { S: contract-1 } } }
      query: Item.status.S
      equals: signed
  - id: stays-in-europe
    goal: No tenant's table is made in the United States
    message: >-
      There is now a tenant's table in `us-east-1`. In production, the portal would be writing records there,
      against the contract. A module that is handed no provider inherits the root's default one, and its region.
    cloud: { call: dynamodb list-tables, query: TableNames, equals: [] }

steps:
  - id: catch
    title: Read the refusal
    body: |
      The change is in `main.tf`. See what Terraform makes of it:

      ```bash run
      terraform init
      ```

      The error points at the `for_each` line, but that line is fine. Read on, to what it says of the module.
    hints:
      - id: legacy
        text: The error calls it a *legacy module*. The rest of that sentence says what makes it one.
    checks:
      - id: tried
        goal: You ran Terraform on the change
        message: Run `terraform init`, and read the error.
        any:
          - command: { program: terraform, args: [init] }
          - command: { program: terraform, args: [validate] }
          - command: { program: terraform, args: [plan] }
      - id: obstacle
        goal: You know what is in the way
        message: Read the first paragraph of the error again.
        question:
          prompt: What in the module rules out `for_each`?
          choices:
            - id: requirements
              text: Its `required_providers` block
              feedback: That says which provider it needs, and every module should have one. It configures nothing.
            - { id: provider, text: Its `provider` block }
            - id: version
              text: It was written for an older version of the AWS provider
              feedback: '*Legacy* is about how the module is built. Its constraint allows the installed version.'
          correct: [provider]
    passes_with: fix
    success: >-
      A provider configuration must outlive its resources, in order to destroy them. One inside a repeated module
      would vanish with its key, so Terraform forbids it.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/blame-the-requirements.sh, by: obstacle }

  - id: survey
    title: See what is at stake
    body: |
      Deleting that block would end the error. Before you do, find out what it does for you. Compare it with the
      root's:

      ```bash run
      cat providers.tf modules/tenant-store/main.tf
      ```

      Then see what is live, and under which address Terraform knows it:

      ```bash run
      terraform state list
      ```

      ```bash run
      aws dynamodb scan --region eu-west-1 --table-name records-acme --query Items
      ```
    hints:
      - id: inherit
        text: A module with no provider block uses its caller's default provider, the one with no `alias`.
      - id: key
        text: '`for_each` puts a key in the address of whatever it is written on. Here, is that the resource or the module call?'
    checks:
      - id: inherits
        goal: You know what the block is for
        message: With no provider of its own, the module inherits one. Look at `providers.tf`.
        question:
          prompt: If you only deleted the module's provider block, in which region would it make tables?
          correct: [us-east-1]
      - id: address
        goal: You know what `for_each` does to the address
        message: Look at which block has the `for_each`.
        question:
          prompt: Under the new code, what is the address of Acme's table?
          choices:
            - id: same
              text: '`module.store.aws_dynamodb_table.records`'
              feedback: That is its address in the state. With two tenants, which table would it mean?
            - id: resource
              text: '`module.store.aws_dynamodb_table.records["acme"]`'
              feedback: That would be so if `for_each` were on the resource. It is on the module call.
            - id: keyed
              text: '`module.store["acme"].aws_dynamodb_table.records`'
          correct: [keyed]
    passes_with: fix
    success: So there are two things to carry across, the provider's settings and the table that already exists.
    solution: answers/survey.sh
    rejects:
      - { answer: answers/expect-no-change.sh, by: address }

  - id: fix
    title: Let the module repeat
    body: |
      Get to a plan in which:

      - every name in `var.tenants` has a table, with no other edit for the next tenant;
      - the tables are in Europe and tagged as before, and `table_arns` still lists them;
      - Acme's table is the one that exists now;
      - the portal's log group stays where it is.

      You need not apply yet. Do not apply any plan that would create or destroy `records-acme`.

      ```bash run
      terraform init && terraform plan
      ```
    hints:
      - id: two-configurations
        text: >-
          The root module can hold several configurations of one provider, told apart by `alias`. A module call
          can say which of them the module gets, with its `providers` argument.
      - id: not-moved
        when: will be destroyed
        text: >-
          Do not apply this. Terraform takes Acme's table at its old address for something that you removed. Tell it
          that the module has *moved* to a key.
      - id: wrong-region
        when: 'Plan: 2 to add, 0 to change, 0 to destroy'
        text: >-
          Nothing to destroy, but only Birch's table should be new. If Acme's is to be created too, Terraform looked
          for it in the wrong region. Which provider does the module get?
      - id: nearly
        text: >-
          Move the whole provider block to the root, and give it an alias. In the module call, map `aws` to it in
          `providers`. Then add a `moved` block, from `module.store` to Acme's instance of it.
    checks:
      - id: plans
        goal: Terraform can plan
        message: Terraform cannot plan yet. A module that is called with `for_each` cannot configure a provider.
        diagnostics: { command: plan }
      - id: follows-list
        goal: The tables follow `var.tenants`
        message: >-
          Birch needs a table, and when we add `cedar` to `var.tenants`, so does Cedar, each under its name as the key.
          A copy of the module call for each tenant avoids the error, and leaves the list doing nothing.
        all:
          - plan: { address: '*["birch"]*' }
          - plan: { vars: { tenants: [acme, birch, cedar] }, address: '*["cedar"]*' }
      - id: acme-kept
        goal: The plan keeps Acme's present table
        message: >-
          The plan must destroy nothing, and `table_arns` must give Acme's existing table. If the plan destroys that
          table, its address has changed. If it only creates one, it is looking in the wrong region, or has forgotten it.
        all:
          - plan: { counts: { destroy: 0 } }
          - plan: { vars: { tenants: [acme] }, output: table_arns, equals: { acme: '{{fact.acme_arn}}' } }
      - id: tagged
        goal: Every table keeps the `Residency` tag
        message: >-
          A table would lack the tag `Residency = "eu"`. The module's provider block set more than a region.
        plan: { address: '*aws_dynamodb_table.*', attribute: tags_all.Residency, equals: eu }
      - id: portal-stays
        goal: The portal's log group stays in `us-east-1`
        message: >-
          The portal's log group must stay managed, in `us-east-1`. Changing the only provider's region moves nothing:
          Terraform loses sight of the old group and makes another. This project needs two provider configurations.
        plan: { address: '*aws_cloudwatch_log_group.*', attribute: arn, includes: us-east-1 }
    success: The module no longer chooses where it runs. Its caller does, and Acme's table has only changed its address.
    solution: answers/pass-provider-and-move.sh
    accepts: [answers/alias-and-state-mv.sh]
    rejects:
      - { answer: answers/only-delete-provider.sh, by: stays-in-europe }
      - { answer: answers/apply-without-move.sh, by: records-survive }
      - { answer: answers/change-root-region.sh, by: portal-stays }
      - { answer: answers/forget-the-tags.sh, by: tagged }
      - { answer: answers/copy-the-call.sh, by: follows-list }

  - id: prove
    title: Welcome Birch
    body: |
      Apply, if you have not yet. The plan should add one table and destroy nothing. Then type `yes`.

      ```bash run
      terraform apply
      ```

      Ask AWS where the tables really are:

      ```bash run
      for region in us-east-1 eu-west-1; do echo "$region: $(aws dynamodb list-tables --region $region --query TableNames --output text)"; done
      ```

      Last, see what the next tenant will cost you. Only plan this one:

      ```bash run
      terraform plan -var='tenants=["acme","birch","cedar"]'
      ```

      :::aside[What if a tenant wants another region?]
      In Terraform 1.9, every instance of a module call gets the same providers: `providers` cannot depend on
      `each.key`. Write one call for each region, with its own provider and its own set of tenants.
      :::
    hints:
      - id: approve
        text: Terraform waits until you type `yes`. Any other answer cancels the run.
    checks:
      - id: both-live
        goal: Both tables are live in `eu-west-1`
        message: '`records-birch` is not in `eu-west-1` yet. Apply the plan.'
        cloud:
          call: dynamodb list-tables
          region: eu-west-1
          query: TableNames
          includes: [records-acme, records-birch]
      - id: both-listed
        goal: The portal can find both tables
        message: "`table_arns` must give each tenant's table, or the portal cannot find it. Apply once it does."
        state:
          output: table_arns
          equals:
            acme: '{{fact.acme_arn}}'
            birch: arn:aws:dynamodb:eu-west-1:000000000000:table/records-birch
      - id: quiet-plan
        goal: The plan is empty
        message: The plan still wants to change something. Apply it with the tenants that the code lists.
        plan: { empty: true }
    success: Two tenants, both in Europe, and Acme never noticed.
    solution: answers/apply.sh
    rejects:
      - { answer: answers/list-only-acme.sh, by: both-listed }

recap:
  text: |
    A module that configures its own provider cannot be called with `count`, `for_each` or `depends_on`. Move the
    block to the root, with all its settings, and pass it in. If you only delete it, the module quietly inherits the
    default provider, which may be in another region or account.

    Adding `for_each` also changes the address of everything in the module, so record the move in the same change.

    To prevent it, let shared modules say which providers they need, in `required_providers`, and leave every
    `provider` block to the root.
  commands:
    - { command: terraform state list, purpose: See the addresses that a refactoring has to carry across }
    - command: terraform state mv module.store 'module.store["acme"]'
      purpose: Move a whole module to a key at once, in place of a `moved` block
  concepts:
    - name: Legacy module
      text: A module with a provider configuration of its own.
    - name: Provider alias
      text: A name for a further configuration of one provider. Modules never inherit it unasked.
    - name: The providers argument
      text: A map in a module call, from the module's names for providers to the caller's configurations.

reading:
  - title: Providers within modules
    url: https://developer.hashicorp.com/terraform/language/modules/develop/providers
  - title: Refactoring modules with moved blocks
    url: https://developer.hashicorp.com/terraform/language/modules/develop/refactoring
