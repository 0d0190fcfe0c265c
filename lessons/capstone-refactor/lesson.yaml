format: 1
title: 'Capstone: land the big refactor'
summary: >-
  A refactor that was meant to change nothing would wipe out three depots' records. Land it with no steps to
  follow, and leave the cloud exactly as it is.
language: en
minutes: 40
topic: capstones
prerequisites: [count-shift, prevent-destroy, orphaned-provider, legacy-module]
next: [capstone-outage]
errors:
  - 'Error: Module is incompatible with count, for_each, and depends_on'
story: |
  A parcel carrier runs three depots. Each has a table that says where its parcels are, and a log of every
  scan. There are no backups.

  More depots are coming, so the project has been refactored: one module, with an instance for each depot.
  The pull request said "no functional change", and it was merged on a Friday without a plan. Its author is
  now on holiday. Nothing else can ship until it has landed, and the vans go out at six.

  This is a capstone. There is more than one fault, and there are no steps: only the goal, and hints if you
  want them.

setup: setup.sh

guards:
  - id: parcels-survive
    goal: No parcel is lost
    message: >-
      A depot's table was destroyed. In production, nobody there would know where any parcel is going, and a
      new table starts empty. The plan of a refactor should add nothing and destroy nothing.
    all:
      - cloud:
          call: dynamodb scan
          region: eu-west-2
          input: { TableName: parcels-1 }
          query: Items[].barcode.S
          includes: YK-40117
      - cloud:
          call: dynamodb scan
          region: eu-west-2
          input: { TableName: parcels-2 }
          query: Items[].barcode.S
          includes: LS-22903
      - cloud:
          call: dynamodb scan
          region: eu-west-2
          input: { TableName: parcels-3 }
          query: Items[].barcode.S
          includes: BA-07551
  - id: logs-survive
    goal: No log is lost
    message: >-
      A log group was destroyed, and its events with it. In production, that was the only proof of where each
      parcel had been. A new group with the same name does not bring them back.
    all:
      - cloud:
          call: logs get-log-events
          region: eu-west-2
          input: { logGroupName: /parcels/york/scans, logStreamName: main }
          query: events[].message
          includes: YK-40117 arrived
      - cloud:
          call: logs get-log-events
          region: eu-west-2
          input: { logGroupName: /parcels/leeds/scans, logStreamName: main }
          query: events[].message
          includes: LS-22903 arrived
      - cloud:
          call: logs get-log-events
          region: eu-west-2
          input: { logGroupName: /parcels/bath/scans, logStreamName: main }
          query: events[].message
          includes: BA-07551 arrived
      - cloud:
          call: logs get-log-events
          region: us-east-1
          input: { logGroupName: /parcels/tracking-site, logStreamName: main }
          query: events[].message
          includes: BA-07551 looked up
  - id: hold-stands
    goal: No record is put at risk
    message: >-
      Bath's scans were being kept for 731 days, for a legal dispute, and that has been cut short. In
      production, AWS would now start to delete the evidence. An update in place can lose data too. Rewind, and
      put the setting in the code this time.
    cloud:
      call: logs describe-log-groups
      region: eu-west-2
      input: { logGroupNamePrefix: /parcels/bath/scans }
      # A group with no retention keeps its events for ever.
      query: logGroups[?retentionInDays && retentionInDays < `731`].retentionInDays
      equals: []

steps:
  - id: fix
    title: Land it
    body: |
      The project is in `~/tf-garden`, with its history in git and the operations team's diary. The refactor is
      the last commit, and has never been applied. **Land it**:

      - Each depot's table and log group are managed in that depot's instance of the module, keyed by its
        name. The state says so too: nothing is left waiting for an apply.
      - The cloud stays as it is today. The same objects keep their data, names, regions and settings, and
        there are no new ones. Where the code and the cloud disagree, the cloud is right.
      - The tables are still protected from being destroyed.
      - The plan is empty, with no changes ignored.
    hints:
      - id: method
        text: >-
          Start with `terraform init`, then `terraform plan`. Apply nothing until the plan says
          `0 to add, 0 to change, 0 to destroy`. Each error or dangerous plan brings hints of its own here.
      - id: evidence
        text: >-
          You have three witnesses. `git show` has the code as it was, `terraform state list` has the
          addresses that Terraform knows, and `DIARY.md` has what people did without it.
      - id: map
        text: >-
          There are four faults. The module configures its own provider. Six objects have new addresses, and
          nothing says so. The module gives the tables tidier names. One log group was changed by hand.
      - id: repairs
        text: >-
          Bring back the `london` provider in the root, and pass it to the module with `providers`. Write six
          `moved` blocks: the old order was York, Leeds, Bath. Give the module two inputs, so that each table
          keeps its numbered name and Bath keeps its scans for 731 days. Then apply.
      - id: install
        when: Module not installed
        text: A new module has to be installed, even a local one. Run `terraform init`.
      - id: own-provider
        when: Module is incompatible with count
        text: >-
          A module that is called with `for_each` must be given its provider by the caller. Before you take
          anything out of the module, note what it was there for.
      - id: own-provider-more
        when: Module is incompatible with count
        text: >-
          Move the `provider` block to the root, give it an `alias`, and pass it in with
          `providers = { aws = aws.ALIAS }`. Without that, the module would inherit the root's region.
      - id: lost-provider
        when: Provider configuration not present
        text: >-
          The state has objects at addresses that the code no longer has, and Terraform wants their old
          provider in order to **destroy** them. Should they be destroyed at all? `git show` has that
          provider, and those addresses.
      - id: addresses
        when: 6 to destroy
        text: >-
          Do not apply this. Terraform matches code to objects by address, and sees six to destroy and six to
          create. `prevent_destroy` is silent, because it left with the old block. How do you tell Terraform
          that an object has a new address?
      - id: addresses-more
        when: 6 to destroy
        text: >-
          Write a `moved` block for each one, such as from `aws_dynamodb_table.parcels[1]` to
          `module.depot["leeds"].aws_dynamodb_table.parcels`. Take the positions from the old list, not from
          the new one.
      - id: protected
        when: Instance cannot be destroyed
        text: >-
          The protection has just saved a table, so leave it on. Find `forces replacement` in the plan. A table
          cannot be renamed. `git show` tells you how each got its name: how could the module be told to keep it?
      - id: drift
        when: 731 -> 30
        text: >-
          Look at the change to `retention_in_days`. No version of the code says 731, so who set it, and why?
          What becomes of older events if you apply? Let the code say what this one depot needs.
      - id: crossed
        when: '/scans" # forces replacement'
        text: >-
          A log group would change its name, so a move has led to the wrong depot. The old positions follow
          the old list, which was not in alphabetical order. Check the tables' moves too.
      - id: wrong-region
        when: 6 to add, 0 to change, 0 to destroy
        text: >-
          Do not apply this. These six objects exist, so Terraform has either forgotten them or is looking in
          the wrong place. Which region does the module's provider have now?
    checks:
      - id: plans
        goal: Terraform can plan
        message: There is no plan yet. Read the error, mend its cause, and plan again.
        diagnostics: { command: plan }
      - id: landed
        goal: The module manages each depot's live objects
        message: >-
          The state must hold each depot's table and log group, the ones in `eu-west-2`, under that depot's
          instance of the module. The tracking site's log group stays managed too. If your plan adds, changes
          and destroys nothing, apply it. Going back to the old code only puts the job off.
        all:
          - state:
              address: 'module.*["york"].*aws_dynamodb_table.*'
              id: parcels-1
              attribute: arn
              includes: ':eu-west-2:'
          - state:
              address: 'module.*["york"].*aws_cloudwatch_log_group.*'
              id: /parcels/york/scans
              attribute: arn
              includes: ':eu-west-2:'
          - state:
              address: 'module.*["leeds"].*aws_dynamodb_table.*'
              id: parcels-2
              attribute: arn
              includes: ':eu-west-2:'
          - state:
              address: 'module.*["leeds"].*aws_cloudwatch_log_group.*'
              id: /parcels/leeds/scans
              attribute: arn
              includes: ':eu-west-2:'
          - state:
              address: 'module.*["bath"].*aws_dynamodb_table.*'
              id: parcels-3
              attribute: arn
              includes: ':eu-west-2:'
          - state:
              address: 'module.*["bath"].*aws_cloudwatch_log_group.*'
              id: /parcels/bath/scans
              attribute: arn
              includes: ':eu-west-2:'
          - state:
              address: '*aws_cloudwatch_log_group.*'
              id: /parcels/tracking-site
              attribute: arn
              includes: ':us-east-1:'
      - id: as-it-was
        goal: The cloud is as it was
        message: >-
          A refactor leaves the cloud alone, but a table or log group has come or gone, or keeps its events
          for a different time. Look in both regions. What one depot needs must not spread to the others.
          Undo the change, or rewind.
        all:
          - cloud:
              call: dynamodb list-tables
              region: eu-west-2
              query: sort(TableNames)
              equals: [parcels-1, parcels-2, parcels-3]
          - cloud: { call: dynamodb list-tables, query: TableNames, equals: [] }
          - cloud:
              call: logs describe-log-groups
              region: eu-west-2
              query: &kept sort_by(logGroups, &logGroupName)[].[logGroupName, retentionInDays]
              equals: [[/parcels/bath/scans, 731], [/parcels/leeds/scans, 30], [/parcels/york/scans, 30]]
          - cloud:
              call: logs describe-log-groups
              query: *kept
              equals: [[/parcels/tracking-site, 14]]
      - id: still-protected
        goal: The tables are still protected
        message: >-
          Every table needs `prevent_destroy = true`. When it stops a plan, it is the plan that has to change.
        config: { address: '*aws_dynamodb_table.*', prevent_destroy: true }
      - id: settled
        goal: The plan is empty
        message: >-
          The plan still has work to do. If it only moves or imports objects, apply it. If it would add, change
          or destroy any, the code does not yet describe what is really there.
        plan: { empty: true }
      - id: nothing-ignored
        goal: No changes are ignored
        message: >-
          An `ignore_changes` in the module blinds Terraform for every depot, and records nothing of why one is
          different. Let the code say what each depot really has.
        not: { config: { address: '*', ignore_changes: '*' } }
    success: >-
      The refactor has landed, and the cloud never noticed. The code now also records the old names and
      the legal hold, which it would have trampled.
    solution: answers/land-it.sh
    accepts: [answers/state-mv.sh, answers/forget-and-import.sh]
    rejects:
      - { answer: answers/apply-without-moves.sh, by: logs-survive }
      - { answer: answers/lift-the-protection.sh, by: parcels-survive }
      - { answer: answers/apply-the-update.sh, by: hold-stands }
      - { answer: answers/keep-everything-longer.sh, by: as-it-was }
      - { answer: answers/lose-the-region.sh, by: landed }
      - { answer: answers/ignore-the-difference.sh, by: nothing-ignored }
      - { answer: answers/stop-at-the-plan.sh, by: settled }
      - { answer: answers/revert.sh, by: landed }

recap:
  text: |
    There were four faults, and each had a quick way out that made things worse:

    | Fault | The quick way | The repair |
    | --- | --- | --- |
    | A provider inside a module with `for_each` | Delete it, and build empty copies in another region | Pass one in from the root |
    | Six new addresses | Apply, and destroy the originals | Record the moves |
    | Tidier names for the tables | Lift `prevent_destroy`, and lose the tables | Let the live ones keep their names |
    | A retention raised by hand | Apply, and let the evidence expire | Write it into the code |

    To prevent it, get an empty plan **before** you start a refactor. That would have shown the change made by
    hand, with nothing else in the way. Then put the `moved` blocks in the same pull request as the new code,
    and merge only when its plan says `0 to add, 0 to change, 0 to destroy`.
  commands:
    - { command: git show, purpose: See what the last commit changed }
    - { command: terraform state list, purpose: List the addresses that need a new home }
    - { command: terraform plan -out=refactor.tfplan, purpose: Save the plan that you read }
    - { command: terraform apply refactor.tfplan, purpose: Apply exactly that plan }
  concepts:
    - name: Refactor
      text: A change to the code and its addresses that leaves every real object as it is.
    - name: Moved block
      text: A note in the code that an object has a new address. It shows in the plan, and an apply records it.
    - name: Drift
      text: A change made outside Terraform. An apply undoes it, whether it was a mistake or a decision.

reading:
  - title: Refactoring with moved blocks
    url: https://developer.hashicorp.com/terraform/language/modules/develop/refactoring
  - title: Providers within modules
    url: https://developer.hashicorp.com/terraform/language/modules/develop/providers
  - title: The lifecycle meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle
  - title: Managing resource drift
    url: https://developer.hashicorp.com/terraform/tutorials/state/resource-drift
