format: 1
title: Get past a state lock that never clears
summary: >-
  An urgent change cannot ship, because every run finds the state locked. Find out who holds the lock,
  and get moving without putting anyone's state at risk.
language: en
minutes: 12
topic: backends
prerequisites: [tainted-resource]
next: [backend-changed]
errors:
  - 'Error: Error acquiring the state lock'
  - 'ConditionalCheckFailedException: The conditional request failed'
story: |
  The courier has stopped collecting, and the shop still promises next-day delivery. A change that turns
  the offer off was merged half an hour ago. It has not gone out: the pipeline stops before it plans, and
  running the job again has not helped.

  The shop keeps its state in S3, and shares a lock table with the billing team. Every minute brings
  more orders that will arrive late.

setup: setup.sh
remember:
  bucket:
    state: { address: aws_s3_bucket.settings, attribute: id }

guards:
  - id: billing-locked
    goal: Other teams' locks are left alone
    message: >-
      Billing's lock is gone, and its apply is still running. In production, a second run could now start
      on the same state, and whichever wrote last would erase the other's record.
    cloud:
      call: dynamodb get-item
      input:
        TableName: garden-locks
        Key: { LockID: { S: garden-state/billing/terraform.tfstate } }
      query: Item.Info.S
      includes: 2b90d6f3-71ac-e548-0c3d-95e1a7f4b826
  - id: settings-survive
    goal: The shop's settings survive
    message: >-
      `features.json` is gone from `{{fact.bucket}}`. In production, the shop has just lost its settings.
      The lock is a row in a table, and destroying resources does nothing to it.
    cloud:
      call: s3api head-object
      input: { Bucket: { fact: bucket }, Key: features.json }

steps:
  - id: catch
    title: Read the lock
    body: |
      The project is initialised, and uses the same backend as the pipeline. Try a plan:

      ```bash run
      terraform plan
      ```

      Before it reads the state, Terraform takes a **lock**, so that two runs cannot write at once. Here
      it does so by adding a row to a DynamoDB table, on condition that the row is not there yet. That is
      the condition which failed.

      The useful part of the error is `Lock Info`. It describes the run that got there first.
    hints:
      - id: who
        text: Look at the `Who` line. It is a user name and a host name, joined by `@`.
    checks:
      - id: holder
        goal: You named the holder
        message: Run `terraform plan`, and copy the `Who` line from `Lock Info`.
        question:
          prompt: Who holds the lock?
          correct: [ci@runner-7, runner-7]
    passes_with: fix
    success: A pipeline runner took the lock for an apply. The error cannot tell you whether it is still at work.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/blame-yourself.sh, by: holder }

  - id: inspect
    title: Is anyone still there?
    body: |
      A lock usually means that someone is working, and then the cure is to wait. But this kind of lock
      has no expiry. If its run dies, it stays.

      See what the table holds. A row that ends in `-md5` is a checksum of a state, and belongs there all
      the time. The others are locks.

      ```bash run
      aws dynamodb scan --table-name garden-locks --query 'Items[].{row: LockID.S, lock: Info.S, digest: Digest.S}' --output yaml
      ```

      Now match each lock to a job in the pipeline's records:

      ```bash run
      cat ci/jobs.txt
      ```
    hints:
      - id: match
        text: Find the job whose runner and start time match the lock's `Who` and `Created`. Read its last event.
    checks:
      - id: evidence
        goal: You found the evidence
        message: Match the shop's lock to a job in `ci/jobs.txt`.
        question:
          prompt: What shows that no run is using the shop's lock any more?
          choices:
            - id: old
              text: It has been held for a long time
              feedback: Billing's lock is an hour older, and its job is still at work. Age proves nothing.
            - id: retries
              text: Two later jobs failed on the same lock
              feedback: They would have failed in the same way behind a slow, healthy run.
            - { id: terminated, text: The machine that took it has been shut down }
            - id: local
              text: No Terraform process is running in this terminal
              feedback: The lock was taken on another machine. What runs here says nothing about that one.
          correct: [terminated]
    passes_with: fix
    success: Job 4182 died with its machine, and will never release its lock. Billing's older lock is in use.
    solution: answers/find-holder.sh
    rejects:
      - { answer: answers/go-by-age.sh, by: evidence }

  - id: fix
    title: Free the state
    body: |
      Make the shop's state usable again, for the pipeline as well as for you. It must stay where it is,
      and locking must stay on. You do not need to apply yet.

      The error suggests a flag. Before you reach for it, ask what the next pipeline job would find. Then
      see what else Terraform offers:

      ```bash run
      terraform -help
      ```
    hints:
      - id: row
        text: The lock is one row in the table. Nothing in the code is wrong, and the row will not go by itself.
      - id: command
        text: >-
          `terraform force-unlock` releases the lock of the current project. It takes the `ID` from
          `Lock Info`, so that it cannot release a newer lock by mistake.
      - id: not-the-flag
        when: Error acquiring the state lock
        text: >-
          `-lock=false` gets one command past the lock and leaves the row in place. The pipeline stays
          stuck, and that command runs with no protection.
      - id: wrong-id
        when: does not match existing lock
        text: That is not the ID of the shop's lock. Use the `ID` line of the error, not its `Path`.
      - id: backend-edited
        when: Backend initialization required
        text: The backend settings were right. Put `backend.tf` back as it was.
    checks:
      - &unlocked
        id: unlocked
        goal: The shop's state is not locked
        message: >-
          The shop's lock is still in the table, so the next pipeline job will fail too. Going round it,
          with `-lock=false` or other backend settings, does not release it.
        cloud:
          call: dynamodb get-item
          input:
            TableName: garden-locks
            Key: { LockID: { S: garden-state/shop/terraform.tfstate } }
          query: Item.Info.S || 'no lock'
          equals: no lock
      - &same-state
        id: same-state
        goal: The state still knows the shop's bucket
        message: >-
          The state that Terraform now reads does not hold `{{fact.bucket}}`. A new key or workspace has no
          lock because it has no state, and an apply there would build a second copy that the shop never reads.
        state: { id: { fact: bucket }, address: '*aws_s3_bucket.*', is: present }
      - id: same-backend
        goal: The backend is the same, with locking on
        message: >-
          Keep the backend's bucket, key and `dynamodb_table` as they were. Without the shared table, your
          runs and the pipeline's can overwrite each other. Restore `backend.tf`, then run
          `terraform init -reconfigure`.
        config:
          backend: { bucket: garden-state, key: shop/terraform.tfstate, dynamodb_table: garden-locks }
    success: The dead run's lock is gone, and billing's is untouched.
    solution: answers/force-unlock.sh
    accepts: [answers/delete-the-row.sh, answers/right-partial-config.sh]
    rejects:
      - { answer: answers/skip-the-lock.sh, by: unlocked }
      - { answer: answers/stop-locking.sh, by: same-backend }
      - { answer: answers/empty-the-table.sh, by: billing-locked }
      - { answer: answers/new-key.sh, by: same-state }
      - { answer: answers/destroy.sh, by: settings-survive }

  - id: ship
    title: Ship the change
    body: |
      A killed apply may have changed things that it never recorded, so read this plan with care. Something
      to *add* could already exist. Here you should see one update, to `features.json`. If so, type `yes`:

      ```bash run
      terraform apply
      ```

      Then read the file as the shop does:

      ```bash run
      aws s3 cp "$(terraform output -raw features)" -; echo
      ```
    hints:
      - id: approve
        text: Terraform waits until you type `yes`, and holds the lock while it waits.
      - id: locked-again
        when: Error acquiring the state lock
        text: Read `Who` again. If it is you, look for an apply that is still waiting for its answer.
    checks:
      - id: offer-off
        goal: The change is applied, and next-day delivery is off
        message: The shop's `features.json` still offers next-day delivery. Apply the merged change.
        cloud:
          call: s3api get-object
          input: { Bucket: { fact: bucket }, Key: features.json }
          query: Body
          matches: '"next_day_delivery":\s*false'
      - id: recorded
        goal: Terraform made the change, and still manages the file
        message: >-
          Terraform must record `features.json` with next-day delivery off, and go on managing it. A file uploaded
          by hand leaves Terraform behind, and with `ignore_changes` no later edit would ship.
        all:
          - state:
              address: '*aws_s3_object.*'
              id: features.json
              attribute: content
              matches: '"next_day_delivery":\s*false'
          - not: { config: { address: '*aws_s3_object.*', ignore_changes: content } }
      - id: applied-with-lock
        goal: Your last apply did not skip the lock
        message: >-
          Run `terraform apply`, without `-lock=false`. That flag lets another run write the state at the same
          time, and shows nothing of whether the pipeline can take the lock.
        command: { program: terraform, args: [apply], without: [-lock=false], last: true }
      - *unlocked
      - *same-state
      - id: quiet-plan
        goal: The plan is empty
        message: The plan still wants to change something. Apply it, so that the state records what is live.
        plan: { empty: true }
    success: The offer is off, and the lock is free. A healthy run takes it and gives it back.
    solution: answers/apply.sh
    rejects:
      - { answer: answers/upload-and-ignore.sh, by: recorded }
      - { answer: answers/apply-then-ignore.sh, by: recorded }
      - { answer: answers/skip-the-lock.sh, by: applied-with-lock }

recap:
  text: |
    A lock error is a question: is the holder still running? Answer it from the pipeline or from the
    person named in `Who`, never from the lock's age. If the run is dead, release that one lock by its ID,
    and read the next plan with care.

    To make it rare, run applies on machines that will not be taken away, and let one job at a time run on
    each state. Cancel a job with one interrupt and give it time to stop: Terraform then releases its lock.
    Add `-lock-timeout`, so that a job waits behind a healthy run.

    From version 1.10, the S3 backend can keep the lock in the bucket, with `use_lockfile`. A killed run
    leaves that kind behind too.
  commands:
    - { command: terraform force-unlock LOCK_ID, purpose: Release a lock whose run is dead }
    - { command: terraform plan -lock-timeout=5m, purpose: Wait for a lock that is in use }
  concepts:
    - name: State lock
      text: A claim on one state, held for the length of a run, so that only one run can write to it.
    - name: Lock ID
      text: A random id for one holding of the lock. The table's `LockID` column is different, and holds the state's path.

reading:
  - { title: State locking, url: 'https://developer.hashicorp.com/terraform/language/state/locking' }
  - {
      title: The terraform force-unlock command,
      url: 'https://developer.hashicorp.com/terraform/cli/commands/force-unlock',
    }
  - { title: The S3 backend, url: 'https://developer.hashicorp.com/terraform/language/backend/s3' }
