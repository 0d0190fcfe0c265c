format: 1
title: Follow a backend that has changed
summary: >-
  One line of the backend was edited, and now even init refuses to run. It offers two flags. Work out what
  each would do to the state before you pick one.
language: en
minutes: 12
topic: backends
prerequisites: [stuck-lock]
next: [stale-digest]
errors:
  - 'Error: Backend configuration changed'
  - 'Error: Backend initialization required: please run "terraform init"'
story: |
  The invoicing project has had the state bucket to itself. Now other teams are moving in, and each project
  must keep its state under a prefix of its own. A pull request changed one line of `backend.tf` to follow
  the rule. You have just pulled it, and Terraform will not plan.

  This project manages the bucket that holds every invoice. The next deployment takes that bucket's name
  from the state.

setup: setup.sh
remember:
  bucket:
    cloud: { call: s3api list-buckets, query: "Buckets[?starts_with(Name, 'invoices-')].Name | [0]" }

guards:
  - id: invoices-survive
    goal: The invoices survive
    message: >-
      The invoices in `{{fact.bucket}}` are gone. Terraform can make another bucket, but not what was in it.
      Moving a state never needs a change to the things that it describes.
    cloud:
      call: s3api head-object
      input: { Bucket: { fact: bucket }, Key: 1001.txt }
  - id: no-twin
    goal: No second bucket is built
    message: >-
      There is a second invoices bucket. Terraform read an empty state, and built everything again. In
      production, the next deployment would point the service at the empty bucket, and nothing would manage
      the real one.
    cloud:
      call: s3api list-buckets
      query: "Buckets[?starts_with(Name, 'invoices-') && Name != '{{fact.bucket}}'].Name"
      equals: []

steps:
  - id: catch
    title: Read both errors
    body: |
      This folder was initialised before the pull request. Try a plan:

      ```bash run
      terraform plan
      ```

      It sends you to `init`. Run that with **no flags** for now, which changes nothing:

      ```bash run
      terraform init
      ```

      Terraform says that something has changed. To know that, it must have an earlier version to compare
      with. Look round the folder with `ls -A . .terraform`.
    hints:
      - id: hidden
        text: '`init` keeps its notes on this working folder in `.terraform`. One of them is a JSON file.'
    checks:
      - id: compared
        goal: You know what Terraform compared
        message: Run `terraform init`, then look in `.terraform`.
        question:
          prompt: What did Terraform compare `backend.tf` with?
          choices:
            - id: git
              text: The previous commit
              feedback: Terraform does not read version control, and this folder has none.
            - id: state
              text: The state in S3
              feedback: A state lists resources and outputs. It does not say where it is stored.
            - { id: record, text: A record that the last init left in .terraform }
            - id: lock
              text: The lock file, .terraform.lock.hcl
              feedback: That file holds only the versions and checksums of providers.
          correct: [record]
    passes_with: fix
    success: The record is in this folder only. A fresh clone has none, and would get no warning at all.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/blame-the-state.sh, by: compared }

  - id: inspect
    title: Find the state
    body: |
      Despite its name, `.terraform/terraform.tfstate` holds no resources. It is the record of the backend.
      Put it beside the code:

      ```bash run
      cat backend.tf
      jq '.backend.config | {bucket, key, dynamodb_table}' .terraform/terraform.tfstate
      ```

      Then see which of the two keys really exists:

      ```bash run
      aws s3 ls --recursive s3://garden-state
      ```
    hints:
      - id: new-project
        text: A brand-new project has no object at its key either. What does its first plan look like?
    checks:
      - id: empty-key
        goal: You know what the new key would give
        message: Compare the key in `backend.tf` with the objects in the bucket.
        question:
          prompt: Suppose that Terraform simply began to use the key in `backend.tf`. What would the next plan do?
          choices:
            - id: fail
              text: Fail, because there is no state at that key
              feedback: A missing state is no error. Every project begins with none.
            - { id: create, text: Offer to create everything again }
            - id: destroy
              text: Offer to destroy everything
              feedback: Terraform destroys only what its state lists, and that state would list nothing.
            - id: nothing
              text: Nothing, because the resources already exist
              feedback: Terraform does not search the cloud for its resources. It knows them only from the state.
          correct: [create]
    passes_with: fix
    success: The code points at an empty place. The only record of the invoices bucket is at the old key.
    solution: answers/find-state.sh
    rejects:
      - { answer: answers/expect-an-error.sh, by: empty-key }

  - id: fix
    title: Finish the move
    body: |
      The new key is the rule, so it stays. Get this project working from `invoices/prod.tfstate`, with
      locking on and an empty plan. It must still manage `{{fact.bucket}}`.

      The error named two flags. Both make it go away. Read what each does first:

      ```bash run
      terraform init -help
      ```

      Whatever you choose, plan afterwards, and believe the plan.
    hints:
      - id: which
        text: Is the state already at the new key, or does something have to carry it there?
      - id: flags
        text: >-
          `-reconfigure` forgets the old backend and copies nothing. `-migrate-state` reads the state from
          the old backend and offers to write it to the new one.
      - id: empty-state
        when: 2 to add
        text: >-
          Do not apply: Terraform is reading an empty state. Yours is safe at the old key, but this folder
          has forgotten that key, so a migration now has nothing to copy. Put the old key back and run
          `terraform init -reconfigure`, then set the new key and try the other flag. Or download the old
          object and give it to `terraform state push`.
    checks:
      - id: same-objects
        goal: The state still manages the invoices bucket
        message: >-
          The state that Terraform now reads lacks `{{fact.bucket}}` or its public access block.
          `-reconfigure`, or deleting `.terraform`, changes where Terraform looks and copies nothing. Bring
          the state over from the old key.
        all: &same-objects
          - state: { address: '*aws_s3_bucket.*', id: { fact: bucket }, is: present }
          - state: { address: '*aws_s3_bucket_public_access_block.*', id: { fact: bucket }, is: present }
      - &new-key
        id: new-key
        goal: The project uses the new key, with locking on
        message: >-
          This folder must be initialised for `invoices/prod.tfstate` in `garden-state`, with the same lock
          table, and the code must name no other. Everyone who has pulled the change will look there, so a
          state kept anywhere else leaves them with an empty one.
        config:
          backend: { bucket: garden-state, key: invoices/prod.tfstate, dynamodb_table: garden-locks }
      - &quiet-plan
        id: quiet-plan
        goal: The plan is empty
        message: The plan wants to change something. Moving a state should change nothing in the cloud.
        plan: { empty: true }
    success: The state is at the new key, and Terraform knows the same bucket as before.
    solution: answers/migrate.sh
    accepts: [answers/copy-then-reconfigure.sh, answers/reconfigure-then-push.sh, answers/move-by-hand.sh]
    rejects:
      - { answer: answers/reconfigure.sh, by: same-objects }
      - { answer: answers/start-afresh.sh, by: no-twin }
      - { answer: answers/old-key.sh, by: new-key }
      - { answer: answers/override-the-key.sh, by: new-key }
      - { answer: answers/rebuild.sh, by: invoices-survive }

  - id: retire
    title: Leave only one state
    body: |
      A migration copies the state and leaves the original. Look:

      ```bash run
      aws s3 ls --recursive s3://garden-state
      ```

      Two states now claim the same bucket, and each has its own lock. Someone on an old branch could apply
      from the old one, and neither would hear of the other's changes.

      Move the old object aside, to a key under `archive/`. If you have already moved or deleted it, put a
      copy of the new one there. Then prove that you no longer need the old key:

      ```bash run
      terraform plan
      ```

      :::aside[What will the old branch see?]
      The lock table still has a checksum for the old key, in a row that ends in `-md5`. With the object
      gone, a run on the old key stops with `state data in S3 does not have the expected content`. That is
      better than an empty state, so leave the row until everyone has the new code.
      :::
    hints:
      - id: mv
        text: '`aws s3 mv` takes two addresses of the form `s3://garden-state/KEY`.'
      - id: wrong-one
        when: does not have the expected content
        text: You may have moved the new state. Put it back at `invoices/prod.tfstate`.
    checks:
      - id: old-key-free
        goal: Nothing is left at the old key
        message: '`s3://garden-state/terraform.tfstate` is still there for an old branch to use. Move it aside.'
        cloud:
          call: s3api list-objects-v2
          input: { Bucket: garden-state }
          query: "Contents[?Key == 'terraform.tfstate'].Key || `[]`"
          equals: []
      - id: archived
        goal: A file is kept under `archive/`
        message: >-
          Nothing is under `archive/`. Until everyone is on the new key, the old state is your way back, so
          move it rather than delete it. If it is gone, copy the state at the new key there.
        cloud:
          call: s3api list-objects-v2
          input: { Bucket: garden-state, Prefix: archive/ }
          query: length(Contents[?Size > `0`] || `[]`)
          greater_than: 0
      - id: still-managed
        goal: The state still manages the invoices bucket
        message: The state at the new key has lost the invoices bucket. Put it back, or rewind this step.
        all: *same-objects
      - *new-key
      - *quiet-plan
    success: There is one state, at the agreed key, and the invoices were never touched.
    solution: answers/archive.sh
    rejects:
      - { answer: answers/delete-old-state.sh, by: archived }
      - { answer: answers/archive-both.sh, by: still-managed }

recap:
  text: |
    Editing a backend changes where Terraform looks. It moves nothing. If the state has yet to move, use
    `-migrate-state`. If someone has already moved it, use `-reconfigure`: a second migration would offer to
    overwrite the new state with the old one.

    Treat a change of backend as a small operation. Pause the pipeline, keep a copy of the state, let one
    person migrate, see an empty plan, and retire the old object. Then tell the others to reconfigure.

    A pipeline that starts from a fresh clone never sees this error. Its only warning is a plan that wants
    to create everything, so do not let it apply such a plan unread.
  commands:
    - {
        command: terraform init -migrate-state,
        purpose: Copy the state from the recorded backend to the new one,
      }
    - { command: terraform init -reconfigure, purpose: 'Use the new backend as it is, and copy nothing' }
    - {
        command: jq .backend.config .terraform/terraform.tfstate,
        purpose: See which backend this folder was initialised for,
      }
  concepts:
    - name: Backend
      text: The place where a state is stored and locked.
    - name: Recorded backend
      text: The settings that `init` saved in `.terraform/terraform.tfstate`. Each working folder has its own.

reading:
  - { title: Backend configuration, url: 'https://developer.hashicorp.com/terraform/language/backend' }
  - { title: The terraform init command, url: 'https://developer.hashicorp.com/terraform/cli/commands/init' }
  - { title: The S3 backend, url: 'https://developer.hashicorp.com/terraform/language/backend/s3' }
