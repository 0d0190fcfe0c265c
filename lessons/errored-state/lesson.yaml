format: 1
title: Recover from an apply that could not save
summary: >-
  The apply changed the cloud, then failed to write the state. The next plan looks perfectly ordinary.
  Find out why you must not apply it.
language: en
minutes: 12
topic: backends
prerequisites: [backend-changed]
next: [remote-state-output]
errors:
  - 'Error: Failed to persist state to backend'
  - 'Error saving state: failed to upload state: operation error S3: PutObject'
story: |
  This morning's release added a log group for refunds. While the apply ran, someone tightened the policy
  on the state bucket, and for a few minutes nobody could write to it. The job went red.

  The policy has been put right. The refunds service found its log group and is already writing to it. You
  have the failed job's working folder, and a colleague asks whether they can just run the job again.

setup: setup.sh
remember:
  sales:
    state: { address: aws_cloudwatch_log_group.sales, attribute: id }
  refunds:
    file: { path: errored.tfstate, query: "resources[?name == 'refunds'] | [0].instances[0].attributes.id" }

guards:
  - id: refunds-survive
    goal: The record of refunds survives
    message: >-
      The events in `{{fact.refunds}}` are gone. In production, finance has just lost the record of this
      morning's refunds. The log group was sound: only the state was behind.
    cloud:
      call: logs get-log-events
      input: { logGroupName: { fact: refunds }, logStreamName: till }
      query: events[].message
      includes: refund 5521 paid
  - id: sales-survive
    goal: The sales log group survives
    message: >-
      `{{fact.sales}}` is gone. A destroy is no clean start: it takes what the state knows, such as the
      record of sales, and leaves behind the group that the state never learnt of.
    cloud:
      call: logs describe-log-groups
      input: { logGroupNamePrefix: /orders/ }
      query: logGroups[].logGroupName
      includes: ['{{fact.sales}}']
  - id: no-twin
    goal: No second log group is built
    message: >-
      Terraform has built a second log group, because its state did not know the first. In production,
      refunds would be split between two groups, one of which nobody manages.
    cloud:
      call: logs describe-log-groups
      input: { logGroupNamePrefix: /orders/ }
      query: "logGroups[?logGroupName != '{{fact.sales}}' && logGroupName != '{{fact.refunds}}'].logGroupName"
      equals: []

steps:
  - id: catch
    title: Read the job's log
    body: |
      Start with what the job printed. Note what had finished before the first error.

      ```bash run
      cat apply.log
      ```

      Now see what a second run would do. Plan, and **do not apply**:

      ```bash run
      terraform plan
      ```

      Then ask AWS what exists:

      ```bash run
      aws logs describe-log-groups --query 'logGroups[].logGroupName'
      ```
    hints:
      - id: name
        text: The plan says `will be created`. With `name_prefix`, what name would the new group get?
    checks:
      - id: again
        goal: You know what a second run would do
        message: Compare the plan with the log groups that exist.
        question:
          prompt: What would happen if your colleague ran the job again?
          choices:
            - id: adopt
              text: Terraform would find the refunds group and record it
              feedback: A refresh reads only what the state lists. Terraform does not look for anything else.
            - id: clash
              text: It would fail, because the group already exists
              feedback: With a fixed name it would. With `name_prefix`, each attempt draws a new name.
            - { id: twin, text: 'It would succeed, and make a second refunds group' }
            - id: rollback
              text: It would make the only refunds group, since the failed apply was undone
              feedback: Terraform never rolls back. AWS still lists the group.
          correct: [twin]
    passes_with: fix
    success: The job would go green and leave a duplicate. The cloud has moved on, and the backend has not.
    solution: answers/read-log.sh
    rejects:
      - { answer: answers/expect-a-rollback.sh, by: again }

  - id: inspect
    title: Compare the states
    body: |
      There are three states within reach: the backend's, the file that the failed job left, and last
      night's backup. Keep a copy of the backend's, and line them up:

      ```bash run
      terraform state pull > /tmp/backend.tfstate
      jq -c '{file: input_filename, lineage, serial, resources: [.resources[].name]}' /tmp/backend.tfstate errored.tfstate backups/nightly.tfstate
      ```

      The **lineage** is an id that a state keeps for life. Within one lineage, the **serial** rises with
      each write.
    hints:
      - id: order
        text: Compare the lineages first, then the serials, then the lists of resources.
    checks:
      - id: relation
        goal: You know how the states are related
        message: Compare the lineage, serial and resources of the first two lines.
        question:
          prompt: How does `errored.tfstate` stand to the state in the backend?
          choices:
            - id: corrupt
              text: It is a damaged copy, as its name says
              feedback: The write failed, not the file. It is a whole state, and `jq` has just read it.
            - id: other
              text: It is an unrelated state, begun from nothing
              feedback: Then its lineage would differ, and it would not know the sales group.
            - { id: ahead, text: 'It is a later version, which knows all that the backend does and more' }
            - id: forked
              text: Each knows something that the other lacks
              feedback: That happens if someone applies after the failure. Here the backend has nothing extra.
          correct: [ahead]
    passes_with: fix
    success: Nobody has written to the backend since the failure, so there are no two histories to merge.
    solution: answers/compare.sh
    rejects:
      - { answer: answers/trust-the-name.sh, by: relation }

  - id: fix
    title: Bring the backend up to date
    body: |
      Make the state in the shared backend record both log groups, including `{{fact.refunds}}`. The plan
      must then be empty. Nothing in the cloud needs to be created or deleted.

      :::aside[What if someone had applied in the meantime?]
      Then the histories have forked, and replacing either state with the other would lose a record. Keep
      the backend's state, and import what only the failed job knew. Do not rely on the serial to warn you:
      compare the resources, as you just did.
      :::
    hints:
      - id: log
        text: One of the three states is already right. Read the end of `apply.log` again.
      - id: push
        text: >-
          `terraform state push` writes a state file to the backend. It refuses another lineage or an older
          serial, and you should not need `-force`.
      - id: not-apply
        when: 1 to add
        text: Do not apply this plan. The group exists, and the state that Terraform reads does not know it yet.
      - id: uploaded
        when: does not have the expected content
        text: >-
          A copy made straight to S3 leaves the old checksum in the lock table, and Terraform now
          trusts neither. Rewind this step, and let Terraform do the writing: it updates both.
    checks:
      - id: readable
        goal: Terraform can read the backend
        message: >-
          Terraform cannot initialise. If you copied a state straight into S3, its checksum in the lock table
          is now wrong, and every run will fail. Rewind this step, and let Terraform write the state.
        diagnostics: { command: init }
      - &both-known
        id: both-known
        goal: The state records both log groups
        message: >-
          The state must hold `{{fact.refunds}}` as well as the sales group. The backup is from before the
          release, so it cannot help. An `import` block counts once it is applied.
        all:
          - state: { id: { fact: refunds }, is: present }
          - state: { id: { fact: sales }, is: present }
      - &shared
        id: shared
        goal: That state is in the shared backend
        message: >-
          The pipeline reads `orders/terraform.tfstate` in S3. A state that is right only on your machine
          leaves its next run to build the duplicate. Keep the backend as it was, with locking on.
        all:
          - config:
              backend: { bucket: garden-state, key: orders/terraform.tfstate, dynamodb_table: garden-locks }
          - cloud:
              call: s3api get-object
              input: { Bucket: garden-state, Key: orders/terraform.tfstate }
              query: Body
              matches: '"id":\s*"{{fact.refunds}}"'
      - &quiet-plan
        id: quiet-plan
        goal: The plan is empty
        message: The plan still wants to change something.
        plan: { empty: true }
    success: The backend has caught up with the cloud. Your colleague can run the job again, and it will do nothing.
    solution: answers/push.sh
    accepts: [answers/import.sh]
    rejects:
      - { answer: answers/apply-again.sh, by: no-twin }
      - { answer: answers/delete-and-apply.sh, by: refunds-survive }
      - { answer: answers/destroy.sh, by: sales-survive }
      - { answer: answers/push-the-backup.sh, by: both-known }
      - { answer: answers/go-local.sh, by: shared }
      - { answer: answers/upload.sh, by: readable }

  - id: tidy
    title: Prove it, and tidy up
    body: |
      Do what your colleague asked for, and run the job again. It should find nothing to do:

      ```bash run
      terraform apply
      ```

      Terraform never removes `errored.tfstate`. Until now it was the only full record. From the next apply
      on, it is an old state that someone might force on the backend. And like any state, it can hold secrets
      in plain text. Take it out of the project folder.
    hints:
      - id: remove
        text: Once the plan is empty, `rm errored.tfstate` loses nothing.
    checks:
      - id: ran-again
        goal: You ran an apply
        message: Run `terraform apply`. With the backend up to date, it builds nothing.
        command: { program: terraform, args: [apply] }
      - id: removed
        goal: '`errored.tfstate` is out of the project folder'
        message: '`errored.tfstate` is still here. The backend has all that it knows, so remove it.'
        not: { file: { path: errored.tfstate } }
      - *both-known
      - *shared
      - *quiet-plan
    success: One state, one refunds group, and every refund still in it.
    solution: answers/tidy.sh
    rejects:
      - { answer: answers/keep-the-file.sh, by: removed }

recap:
  text: |
    A red apply is not an undone apply. When the state cannot be saved, Terraform writes it to
    `errored.tfstate` in the working folder. Stop all other runs, mend the cause, compare that file with the
    backend, and push it. If the file is lost, import what the log says was created.

    Prepare for it now. Have the pipeline keep `errored.tfstate` when a job fails, somewhere as private as
    the state itself: a throwaway runner takes the file with it. Never retry a failed apply automatically.
    And give the job credentials that outlast its longest apply, since expired ones fail in the same way.
  commands:
    - {
        command: terraform state pull > backend.tfstate,
        purpose: Keep what the backend has before you replace it,
      }
    - { command: terraform state push errored.tfstate, purpose: Finish the write that failed }
    - {
        command: terraform import ADDRESS ID,
        purpose: 'Record one object, if the file is lost or the states have forked',
      }
  concepts:
    - name: errored.tfstate
      text: The state as it stood after an apply, saved locally because the backend would not take it.
    - name: Forked state
      text: Two states that grew from the same one, each with changes that the other lacks.

reading:
  - {
      title: The terraform state push command,
      url: 'https://developer.hashicorp.com/terraform/cli/commands/state/push',
    }
  - {
      title: State storage and locking,
      url: 'https://developer.hashicorp.com/terraform/language/state/backends',
    }
  - { title: Importing resources, url: 'https://developer.hashicorp.com/terraform/language/import' }
