format: 1
title: 'Capstone: recover from a killed pipeline'
summary: >-
  A release died half way through its apply, and the next run offered to build production all over again.
  Get the project back under control with no steps to follow, while the service stays up.
language: en
minutes: 35
topic: capstones
prerequisites: [stuck-lock, backend-changed, already-exists, outside-changes]
errors:
  - 'Error: Backend initialization required: please run "terraform init"'
story: |
  Run 412 was releasing refunds for the shop's billing service when its machine was taken away. Before anyone
  noticed, another small pull request was merged. Its run, 413, offered to create the whole of billing from
  nothing. Someone had the sense to cancel it.

  Oddly, refunds seem to work: the first customer has had a credit note. But billing's pipeline is frozen
  until somebody can say what Terraform knows and what it does not. You are on call, and have just pulled the
  latest code into your usual working folder.

  This is a capstone. There is more than one fault, and there are no steps: only the goal, and hints if you
  want them.

setup: setup.sh
remember:
  settings:
    cloud:
      call: s3api get-object
      input: &settings { Bucket: shop-service-settings, Key: billing.json }
      query: Body
  invoices:
    cloud:
      call: s3api list-buckets
      query: Buckets[?starts_with(Name, 'billing-invoices-')].Name | [0]
  credit_notes:
    cloud:
      call: s3api list-buckets
      query: Buckets[?starts_with(Name, 'billing-credit-notes-')].Name | [0]
  service_log:
    cloud:
      call: logs describe-log-groups
      input: { logGroupNamePrefix: /billing/service- }
      query: logGroups[0].logGroupName
  refunds_log:
    cloud:
      call: logs describe-log-groups
      input: { logGroupNamePrefix: /billing/refunds- }
      query: logGroups[0].logGroupName

guards:
  - id: records-survive
    goal: No billing record is lost
    message: >-
      An invoice, a credit note or a log has been deleted. In production, those are records that the shop must
      keep. That Terraform does not know of something is no sign that nobody uses it.
    all:
      - cloud: { call: s3api head-object, input: { Bucket: { fact: invoices }, Key: INV-20418.txt } }
      - cloud: { call: s3api head-object, input: { Bucket: { fact: credit_notes }, Key: CN-00001.txt } }
      - cloud:
          call: logs get-log-events
          input: { logGroupName: { fact: service_log }, logStreamName: main }
          query: events[].message
          includes: INV-20418 issued
      - cloud:
          call: logs get-log-events
          input: { logGroupName: { fact: refunds_log }, logStreamName: main }
          query: events[].message
          includes: CN-00001 approved
  - id: service-undisturbed
    goal: The service can still find its records
    message: >-
      The service's settings no longer name the buckets and log groups that it was using. In production, it
      has just lost sight of its records. A generated name never clashes, so Terraform builds an empty copy of
      anything that its state lacks, and gives no error.
    cloud: { call: s3api get-object, input: *settings, query: Body, equals: { fact: settings } }
  - id: neighbour-undisturbed
    goal: Other teams' work is untouched
    message: >-
      The search team's lock or state is gone, and their run 414 is still applying. In production, a second
      run could now write over it. Remove only a lock whose holder you know to be dead.
    all:
      - cloud:
          call: dynamodb get-item
          input:
            TableName: terraform-locks
            Key: { LockID: { S: shop-terraform-state/prod/search/terraform.tfstate } }
          query: Item.Info.S
          includes: d24b7e01-9a5c-36f8-c7d2-0b81e5a96f34
      - cloud:
          call: s3api get-object
          input: { Bucket: shop-terraform-state, Key: prod/search/terraform.tfstate }
          query: Body
          includes: 0c5e7b52-81af-4d39-a6e0-5f2d9c13b7e4

steps:
  - id: fix
    title: Make it safe to run again
    body: |
      The project is in `~/tf-garden`, with its history in git. `ci/` has the list of recent runs, and the log
      of run 412. Leave things so that the pipeline can be **unfrozen**:

      - Both merged changes stay, and are fully applied. The next run, on a fresh machine, would get an empty
        plan, with no changes ignored.
      - Terraform manages everything that the code describes, and those are the very buckets and log groups
        that the service uses now. There are no spare copies.
      - Nothing in the backend says that a billing run is still in progress. Runs still cannot overlap.
      - The service never loses sight of its records. Other teams share the backend, and must not notice.
    hints:
      - id: timeline
        text: >-
          Work out what happened before you change anything. Read `ci/runs.txt`, the end of `ci/run-412.log`
          and `git log -p -2`. Then run `terraform plan`. Each error or dangerous plan brings hints of its own
          here.
      - id: look-behind
        text: >-
          The backend is only a bucket and a table, and you can read both. Try
          `aws s3 ls --recursive s3://shop-terraform-state` and
          `aws dynamodb scan --table-name terraform-locks`. Compare them with `backend.tf`, and the state with
          the log.
      - id: map
        text: >-
          There are three faults. Run 412 still holds the lock. The code names a new key, while the state is
          at the old one. And that state is from before run 412, which had already created two things.
      - id: repairs
        text: >-
          Put the old key back in `backend.tf`, and `terraform force-unlock` the lock of `runner-12`. Restore
          the new key, and run `terraform init -migrate-state`. Import the credit notes bucket and the refunds
          log group, by the names in the log. Then apply what is left.
      - id: needs-init
        when: Backend initialization required
        text: >-
          This folder was initialised with other backend settings than the code has now. `git show` tells you
          what changed. Until the two agree, every command that needs the state stops here, `force-unlock`
          included.
      - id: changed
        when: Backend configuration changed
        text: >-
          Terraform offers two flags. One takes the state along, and the other starts with whatever is at the
          new place. Look in the bucket: what is there? Run 413 has already shown you.
      - id: locked
        when: Error acquiring the state lock
        text: >-
          Read `Who` and `Path` in the lock's details, and find that runner in `ci/runs.txt`. Break a lock only
          when you know that its holder is dead. `-lock=false` would leave it there.
      - id: locked-more
        when: Error acquiring the state lock
        text: >-
          `terraform force-unlock ID` acts on the key that the folder is using, and this lock is on the old
          one. Put that key back in `backend.tf` for a moment, unlock, and then change it again.
      - id: wrong-key
        when: Failed to unlock state
        text: >-
          Each key has a lock of its own. Check the id, and that this folder is using the key in the lock's
          `Path`. To point it there, put that key in `backend.tf` and run `terraform init -reconfigure`.
      - id: empty-state
        when: 6 to add, 0 to change
        text: >-
          Do not apply this. It is run 413's plan, made from an empty state. The real one is still in the
          bucket. Put its key in `backend.tf`, run `terraform init -reconfigure`, and start again from there.
      - id: behind
        when: 3 to add, 1 to change
        text: >-
          This is the plan that run 412 began with, so do not apply it yet. How far did that run get? Check
          each of the three against the end of its log, and against the cloud.
      - id: behind-more
        when: 3 to add, 1 to change
        text: >-
          The bucket and the log group exist, and an apply would make second ones. Import both, with `import`
          blocks or `terraform import`. Their ids are in the log. Versioning was never switched on, so that is
          left for an apply.
      - id: digest
        when: does not have the expected content
        text: >-
          The lock table keeps a checksum of each state, in a row whose id ends in `-md5`. Copying or deleting
          a state by hand leaves that row stale. If the object is now the one that you want, delete that one
          row.
    checks:
      - id: plans
        goal: Terraform can plan
        message: There is no plan yet. Read the error, and find its cause before you follow its advice.
        diagnostics: { command: plan }
      - id: all-quiet
        goal: No billing run is shown as in progress
        message: >-
          The backend still says that a billing run is under way. Working around that leaves it for the next
          person, who cannot tell whether it is true.
        cloud:
          call: dynamodb scan
          input: { TableName: terraform-locks }
          query: length(Items[?Info && contains(LockID.S, 'billing')])
          equals: 0
      - id: pipeline-ready
        goal: A fresh pipeline run would pick up where you leave off
        message: >-
          A fresh run reads the state from the place that the merged code names. It would find none there, or
          one that does not know the live invoices bucket.
        cloud:
          call: s3api get-object
          input: { Bucket: shop-terraform-state, Key: prod/billing/terraform.tfstate }
          query: Body
          includes: { fact: invoices }
      - id: as-merged
        goal: This folder uses the backend as it was merged
        message: >-
          This folder must be initialised with the merged backend, lock table included, and the code must name no
          other, since the pipeline does not have what this folder remembers.
          If you have used `-backend-config`, the folder remembers that override, even through a later
          `init -migrate-state`, until you give it another.
        config:
          backend:
            bucket: shop-terraform-state
            key: prod/billing/terraform.tfstate
            dynamodb_table: terraform-locks
      - id: all-managed
        goal: Terraform manages what the service uses
        message: >-
          The state must hold the two buckets and two log groups that the service uses, and its settings.
          Whatever is live and missing from the state has nobody to look after it.
        all:
          - state: { address: '*aws_s3_bucket.*', id: { fact: invoices }, is: present }
          - state: { address: '*aws_cloudwatch_log_group.*', id: { fact: service_log }, is: present }
          - state: { address: '*aws_s3_bucket.*', id: { fact: credit_notes }, is: present }
          - state: { address: '*aws_cloudwatch_log_group.*', id: { fact: refunds_log }, is: present }
          - state: { address: '*aws_s3_object.*', is: present }
      - id: no-copies
        goal: There are no spare copies
        message: >-
          Billing should have two buckets and two log groups, and has some other number. An apply creates
          whatever the state does not know of, even if it exists. Remove only the empty copies, or rewind.
        all:
          - cloud:
              call: s3api list-buckets
              query: length(Buckets[?starts_with(Name, 'billing-')])
              equals: 2
          - cloud:
              call: logs describe-log-groups
              input: { logGroupNamePrefix: /billing/ }
              query: length(logGroups)
              equals: 2
      - id: released
        goal: The release is complete, and the plan is empty
        message: >-
          Everything that the refunds release asks for must be in the code and applied, so that the plan is
          empty. Deleting a block or ignoring its changes does not finish it.
        all:
          - plan: { empty: true }
          - state: { address: '*aws_cloudwatch_log_group.*', id: { fact: refunds_log }, is: present }
          - state: { address: '*aws_s3_bucket_versioning.*', id: { fact: credit_notes }, is: present }
          - cloud:
              call: s3api get-bucket-versioning
              input: { Bucket: { fact: credit_notes } }
              query: Status
              equals: Enabled
          - not: { config: { address: '*', ignore_changes: '*' } }
    success: >-
      The code, the state and the cloud agree again, and the pipeline can be unfrozen. Neither the service nor
      the search team noticed a thing.
    solution: answers/recover.sh
    accepts: [answers/move-by-hand.sh, answers/import-everything.sh]
    rejects:
      - { answer: answers/reconfigure-and-apply.sh, by: service-undisturbed }
      - { answer: answers/migrate-and-apply.sh, by: no-copies }
      - { answer: answers/skip-the-lock.sh, by: all-quiet }
      - { answer: answers/clear-every-lock.sh, by: neighbour-undisturbed }
      - { answer: answers/stay-on-the-old-key.sh, by: pipeline-ready }
      - { answer: answers/override-the-key.sh, by: as-merged }
      - { answer: answers/drop-the-log-group.sh, by: released }
      - { answer: answers/delete-the-leftovers.sh, by: records-survive }
      - { answer: answers/paste-the-names.sh, by: all-managed }

recap:
  text: |
    There were three faults, and each had a quick way out that gave no error:

    | Fault | The quick way | The repair |
    | --- | --- | --- |
    | A new key, with the state still at the old one | `-reconfigure`, and build everything twice | Migrate the state |
    | A dead run's lock | `-lock=false`, or clear the table | Prove that the holder is dead, and remove that one lock |
    | A state from before the killed run | Apply, and point the service at empty copies | Import what the run made |

    A killed Terraform cannot release its lock, or save what it has done since it last wrote the state. So treat
    a stale lock as a warning that the state may be behind. Compare the run's log with the state and the cloud
    before anyone applies.

    To prevent it, run applies on machines that are not taken away, and stop one with a single interrupt and
    time to finish. Freeze merges after a failed apply. Migrate the state in the same change that renames its
    key. A migration leaves the old object behind, so retire that once nothing reads it.
  commands:
    - { command: aws s3 ls --recursive s3://BUCKET, purpose: See which states really exist }
    - { command: aws dynamodb scan --table-name TABLE, purpose: 'See every lock, and who holds it' }
    - { command: terraform force-unlock ID, purpose: Remove a dead run's lock from the key in use }
    - { command: terraform init -migrate-state, purpose: Copy the state to the backend that the code names }
    - { command: terraform import ADDRESS ID, purpose: Record an object that exists already }
  concepts:
    - name: State lock
      text: A record that one run is using one state. In a DynamoDB table, it stays until it is removed.
    - name: Recorded backend
      text: >-
        The settings that `init` last used, kept in `.terraform`. A fresh machine has none, so it gets no warning
        that a key has changed.
    - name: Unrecorded object
      text: Something that a run created but never saved in the state. The next plan offers to create it again.

reading:
  - title: The S3 backend
    url: https://developer.hashicorp.com/terraform/language/backend/s3
  - title: The terraform force-unlock command
    url: https://developer.hashicorp.com/terraform/cli/commands/force-unlock
  - title: The terraform init command
    url: https://developer.hashicorp.com/terraform/cli/commands/init
  - title: Importing existing resources
    url: https://developer.hashicorp.com/terraform/language/import
