format: 1
title: Finish a state restore that went half way
summary: >-
  A good state was put back in S3, and now Terraform refuses to read it. Two checksums disagree. Find out
  which one to believe before you change either.
language: en
minutes: 15
topic: backends
prerequisites: [stuck-lock]
next: [errored-state]
errors:
  - 'Error: error loading state: state data in S3 does not have the expected content.'
  - 'The checksum calculated for the state stored in S3 does not match the checksum stored in DynamoDB.'
story: |
  Yesterday a colleague ran `terraform state rm` in the wrong terminal, and the payments project forgot its
  audit log. The state bucket keeps versions, so they copied the earlier version back on top, and went home.

  Since then, every command that reads the state pauses and fails. The error says that it may clear in a
  minute or two. It has had all night, and the payments team cannot release anything.

setup: setup.sh
remember:
  app:
    cloud:
      call: logs describe-log-groups
      input: { logGroupNamePrefix: /payments/app- }
      query: logGroups[0].logGroupName
  audit:
    cloud:
      call: logs describe-log-groups
      input: { logGroupNamePrefix: /payments/audit- }
      query: logGroups[0].logGroupName
  stale:
    cloud: &digest
      call: dynamodb get-item
      input:
        TableName: garden-locks
        Key: { LockID: { S: garden-state/payments/terraform.tfstate-md5 } }
      query: Item.Digest.S

guards:
  - id: search-locked
    goal: Other teams' rows are left alone
    message: >-
      The search team's lock is gone from the table, in the middle of their apply. In production, a second
      run could now write to their state at the same time. Only one row was yours to change.
    cloud:
      call: dynamodb get-item
      input:
        TableName: garden-locks
        Key: { LockID: { S: garden-state/search/terraform.tfstate } }
      query: Item.Info.S
      includes: e5a17c02-94bd-3f68-a0c1-6d27b8f93e40
  - id: same-groups
    goal: The same two log groups exist, and no others
    message: >-
      The log groups have changed. With a state that does not know a group, Terraform builds a new, empty
      one. In production, the audit trail would be split in two, or lost.
    cloud:
      call: logs describe-log-groups
      input: { logGroupNamePrefix: /payments/ }
      query: sort(logGroups[].logGroupName)
      equals: ['{{fact.app}}', '{{fact.audit}}']

steps:
  - id: catch
    title: Read the error
    body: |
      The project is initialised. Plan, and let it finish. It is silent for about ten seconds, while
      Terraform reads the state again and again in the hope of a different answer.

      ```bash run
      terraform plan
      ```

      The error gives two checksums. One was calculated just now. The other was looked up.
    hints:
      - id: places
        text: The error names two AWS services. `backend.tf` shows what the project uses each one for.
      - &interrupted
        id: interrupted
        when: Error acquiring the state lock
        text: >-
          A run that was killed while it waited has left its lock. If `Who` is you, release it with
          `terraform force-unlock` and the lock's `ID`.
    checks:
      - id: stored
        goal: You know where the other checksum is kept
        message: Run `terraform plan`, and read the first paragraphs of the error.
        question:
          prompt: Where is the checksum that Terraform expected?
          choices:
            - id: state
              text: Inside the state file
              feedback: The state has a serial and a lineage, but no checksum of itself.
            - id: lock-file
              text: In .terraform.lock.hcl
              feedback: Those checksums are of providers. They have nothing to do with the state.
            - { id: table, text: In the DynamoDB table that also holds the locks }
          correct: [table]
    passes_with: fix
    success: >-
      Each time Terraform writes the state to S3, it writes the state's MD5 **digest** to the table. A copy
      made in S3 does only the first half.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/blame-the-lock-file.sh, by: stored }

  - id: inspect
    title: Decide which side is right
    body: |
      A mismatch says that the state and its digest were not written together. It does not say whether the
      last write was a repair or an accident, so look before you silence it.

      `terraform state pull` fails in the same way. Go to S3 directly, and print each version's checksum and
      contents, newest first:

      ```bash run
      for version in $(aws s3api list-object-versions --bucket garden-state --prefix payments/ --query 'Versions[].VersionId' --output text); do
        aws s3api get-object --bucket garden-state --key payments/terraform.tfstate --version-id="$version" /tmp/version.json > /dev/null
        echo "$(md5sum < /tmp/version.json) $(jq -c '{serial, resources: [.resources[].name]}' /tmp/version.json)"
      done
      ```

      The table expects `{{fact.stale}}`. Find that version, then see what really exists:

      ```bash run
      aws logs describe-log-groups --query 'logGroups[].logGroupName'
      ```
    hints:
      - id: count
        text: Count the log groups in the cloud. Which versions of the state know them all?
    checks:
      - id: right-side
        goal: You know which side is right
        message: Compare the resources of each version with the log groups that exist.
        question:
          prompt: Which state describes what really exists?
          choices:
            - id: digest
              text: The version that the table expects, which has the highest serial
              feedback: >-
                The highest serial is the last one that Terraform wrote, and that write was the mistake. It
                lacks the audit log.
            - { id: object, text: The version that is now current in S3 }
            - id: neither
              text: Neither, so the state must be built again
              feedback: One of them lists both log groups. Look at the first line again.
          correct: [object]
    passes_with: fix
    success: The restore was right. The table still describes the version that it replaced.
    solution: answers/compare-versions.sh
    rejects:
      - { answer: answers/trust-the-serial.sh, by: right-side }

  - id: fix
    title: Make the two agree
    body: |
      Get Terraform to read the restored state, with an empty plan. Keep the same backend, with locking on.

      Other projects use this table too, so be sure of a row before you touch it:

      ```bash run
      aws dynamodb scan --table-name garden-locks --query 'Items[].[LockID.S, Digest.S]' --output text
      ```
    hints:
      - id: not-terraform
        text: >-
          No Terraform command will do this: even `state push` reads the state first. Use the AWS CLI, on
          the side that is wrong.
      - id: row
        text: >-
          The row's `LockID` is the bucket and key, followed by `-md5`. Its `Digest` should be the checksum
          that the error calls calculated.
      - id: put
        text: >-
          Use `aws dynamodb put-item --table-name garden-locks --item` with
          `'{"LockID": {"S": "..."}, "Digest": {"S": "..."}}'`. Deleting that one row works too.
      - id: would-add
        when: will be created
        text: >-
          Do not apply. Terraform can read a state now, but it is one that lacks a log group. Download the
          version that has both, upload it with `aws s3 cp`, and make the digest agree with that.
      - *interrupted
    checks:
      - &good-state
        id: good-state
        goal: The state in S3 knows both log groups
        message: >-
          The current state in S3 lacks one of the original log groups. The version that matched the old
          digest is the damaged one, and no state at all is worse. The bucket still has the good version.
        all:
          - cloud: &body
              call: s3api get-object
              input: { Bucket: garden-state, Key: payments/terraform.tfstate }
              query: Body
              matches: '"id":\s*"{{fact.audit}}"'
          - cloud: { <<: *body, matches: '"id":\s*"{{fact.app}}"' }
      - id: readable
        goal: The table agrees with the good state, and the plan is empty
        message: >-
          Terraform must read the state with both of the original log groups, and plan no change. While the
          table holds another version's digest it cannot, even with `-lock=false`.
        # The table is asked first, because Terraform takes ten seconds to fail on the stale digest.
        all:
          - not: { cloud: { <<: *digest, equals: { fact: stale } } }
          - plan: { empty: true }
          - state: { id: { fact: audit }, is: present }
          - state: { id: { fact: app }, is: present }
      - id: same-backend
        goal: The backend is the same, with locking on
        message: >-
          Keep the backend's bucket, key and `dynamodb_table` as they were. Leaving the table hides the
          error by giving up locking, and everyone else still gets it. Restore `backend.tf`, then run
          `terraform init -reconfigure`.
        config:
          backend: { bucket: garden-state, key: payments/terraform.tfstate, dynamodb_table: garden-locks }
    success: Terraform reads the restored state, and it matches the cloud.
    solution: answers/write-digest.sh
    accepts: [answers/delete-the-row.sh]
    rejects:
      - { answer: answers/undo-the-restore.sh, by: good-state }
      - { answer: answers/start-afresh.sh, by: same-groups }
      - { answer: answers/stop-locking.sh, by: same-backend }
      - { answer: answers/new-table.sh, by: search-locked }

  - id: prove
    title: Prove that writing works
    body: |
      Reading works. Before you tell the team, try a write that cannot hurt. A new output changes the state
      and nothing else:

      ```hcl file=outputs.tf
      output "audit_log_group" {
        value = aws_cloudwatch_log_group.audit.name
      }
      ```

      Apply it, and type `yes`:

      ```bash run
      terraform apply
      ```

      The object and the row should have changed together:

      ```bash run
      aws s3 cp s3://garden-state/payments/terraform.tfstate - | md5sum
      aws dynamodb scan --table-name garden-locks --query 'Items[].[LockID.S, Digest.S]' --output text
      ```
    hints:
      - id: apply
        text: An output reaches the state only when it is applied. Write the file, apply, and type `yes`.
      - *interrupted
    checks:
      - id: written
        goal: The output is applied, and the table has a digest for the new state
        message: Add the `audit_log_group` output, and apply it.
        all:
          - state: { output: audit_log_group, equals: { fact: audit } }
          - cloud: { <<: *digest, matches: '^[0-9a-f]{32}$' }
      - *good-state
    success: Terraform keeps the two in step again. The payments team can release.
    solution: answers/write-state.sh

recap:
  text: |
    With a lock table, a state lives in two places: the object in S3 and its digest in DynamoDB. Anything
    that changes only one of them stops every read. Check which side is right, then correct that one row.
    If you delete the row, nothing is checked until the next write puts it back.

    To avoid this, restore through Terraform. Download the good version and give it to
    `terraform state push`, which takes the lock and writes both places. An older version has a lower
    serial, so the push needs `-force`: pull a copy of the present state first.

    Keep versioning on for the state bucket. It is what made this mistake a small one.
  commands:
    - {
        command: aws s3api list-object-versions --bucket BUCKET --prefix KEY,
        purpose: List the versions of a state,
      }
    - { command: 'aws s3 cp s3://BUCKET/KEY - | md5sum', purpose: Calculate the digest of the current state }
    - {
        command: terraform state push -force good.tfstate,
        purpose: 'Restore an older version, digest included',
      }
  concepts:
    - name: Digest
      text: The MD5 checksum of the state as Terraform last wrote it, kept in the lock table's `-md5` row.
    - name: Serial
      text: A counter that rises with each write. It tells you which state is newer, not which is right.

reading:
  - { title: The S3 backend, url: 'https://developer.hashicorp.com/terraform/language/backend/s3' }
  - {
      title: The terraform state push command,
      url: 'https://developer.hashicorp.com/terraform/cli/commands/state/push',
    }
  - {
      title: Restoring previous versions in S3,
      url: 'https://docs.aws.amazon.com/AmazonS3/latest/userguide/RestoringPreviousVersions.html',
    }
