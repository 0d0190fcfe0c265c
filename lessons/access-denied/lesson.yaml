format: 1
title: Give a refused role just enough
summary: >-
  The plan is clean, and the apply ends in AccessDenied. Find out who was refused what, and allow that and
  no more.
language: en
minutes: 15
topic: basics
prerequisites: [read-the-error]
errors:
  - 'api error AccessDenied: User: arn:aws:sts::000000000000:assumed-role/reports-deployer/terraform is not authorized to perform: s3:PutBucketVersioning'
  - because no identity-based policy allows the s3:PutObject action
story: |
  The auditors want customers' statements kept for seven years. The change is small: turn on versioning
  for the reports bucket, and upload a settings file for the nightly job. It planned cleanly, and passed
  review.

  The apply failed. Someone in the chat suggests `"Action": "*"`, just for today. You look after the
  deploy role's policy, and the auditors read that too.

sandbox:
  stack: terraform-1.15
  identities:
    learner: student
    users:
      student:
        managed: [IAMReadOnlyAccess]
        policies:
          look-after-deployer:
            - Effect: Allow
              Action:
                [
                  sts:AssumeRole,
                  iam:PutRolePolicy,
                  iam:DeleteRolePolicy,
                  iam:AttachRolePolicy,
                  iam:DetachRolePolicy,
                ]
              Resource: arn:aws:iam::000000000000:role/reports-deployer
            - Effect: Allow
              Action: [iam:CreatePolicy*, iam:DeletePolicy*, iam:TagPolicy]
              Resource: '*'
    roles:
      reports-deployer: { trusts: [student] }
    profiles:
      deployer: { role: reports-deployer }

setup: setup.sh

steps:
  - id: catch
    title: Read the refusal
    body: |
      There are two projects. `reports` has the bucket and the new `retention.tf`, and `access` has a
      policy. Apply the first, and type `yes`:

      ```bash run
      cd ~/tf-garden/reports && terraform apply
      ```

      A plan only reads, so it cannot tell whether a write will be allowed. Each error names **who** asked,
      the **action**, the **resource**, and the kind of policy that decided. **Cloud calls** lists
      every request that the apply made, and which were refused.
    hints:
      - id: action
        text: The action follows the words `is not authorized to perform`.
    checks:
      - id: refused
        goal: You found the action that was refused
        message: Look for `is not authorized to perform` in the error about `aws_s3_bucket_versioning`.
        question:
          prompt: Which action did the versioning resource need?
          correct: ['s3:PutBucketVersioning', PutBucketVersioning]
    passes_with: fix
    success: That is one of two refusals. The other is for `s3:PutObject`.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/name-the-code.sh, by: refused }

  - id: inspect
    title: Find who was refused, and why
    body: |
      Ask AWS who you are, and compare that with the `User:` in the errors:

      ```bash run
      aws sts get-caller-identity
      ```

      Then read the policy as AWS has it. It does list `s3:PutObject`.

      ```bash run
      aws iam get-role-policy --role-name reports-deployer --policy-name deploy-reports
      ```
    hints:
      - id: provider
        text: Read the `provider` block in `reports/providers.tf`.
      - id: arns
        text: Put the ARN after `on resource` beside the `Resource` of the statement `ManageSettings`.
    checks:
      - id: whose
        goal: You know whose policy decides
        message: The error's `User:` is the identity that signed the request.
        question:
          prompt: Whose permissions does the apply in `reports` use?
          choices:
            - id: user
              text: Those of the user `student`
              feedback: Your keys only ask for the role's session. The errors name `assumed-role`.
            - { id: role, text: Those of the role `reports-deployer` }
            - id: both
              text: Those of the user and the role together
              feedback: A session of a role has none of the permissions of whoever assumed it.
          correct: [role]
      - id: why
        goal: You found why the upload is refused
        message: A statement applies only if both its action and its resource match.
        question:
          prompt: The policy lists `s3:PutObject`. Why is it refused?
          choices:
            - id: deny
              text: Another statement denies it
              feedback: The error would then say `with an explicit deny`. This one says that nothing allows it.
            - { id: resource, text: 'The statement names the bucket, and an object has an ARN of its own' }
            - id: bucket-policy
              text: The bucket's policy forbids it
              feedback: The error would then name a `resource-based policy`. This bucket has none.
          correct: [resource]
    passes_with: fix
    success: So the role lacks one action, and has another on the wrong resource.
    solution: answers/compare.sh
    rejects:
      - { answer: answers/blame-yourself.sh, by: whose }
      - { answer: answers/blame-a-deny.sh, by: why }

  - id: fix
    title: Allow that, and no more
    body: |
      Change the role's permissions in `access`, and apply that project, so that `reports` can be applied
      as it is written.

      - The role may read, write and delete files under `settings/`, but none under `exports/`.
      - It must not be able to delete the bucket, share it or its files, or touch anything else.

      You can try a call as the role with `aws --profile deployer`.
    hints:
      - id: two-edits
        text: One statement needs another action. Another needs a different resource.
      - id: object-arn
        text: >-
          Add `s3:PutBucketVersioning` to `ChangeBucket`. In `ManageSettings`, the objects are
          `"${local.bucket_arn}/settings/*"`.
      - id: read-back
        when: 'operation error S3: HeadObject'
        text: >-
          Terraform reads an object back after it writes it, so the role needs the statement's `Get` actions
          on the same resource.
    checks:
      - &narrow
        id: narrow
        goal: The role can do no more than its job
        message: >-
          The role is now allowed what is listed here. A wildcard such as `"*"` or `s3:*`, or a policy such
          as `AdministratorAccess`, ends the error by allowing everything else too, for anyone who can run
          the pipeline. Name the actions and the resources that the errors name, and apply again.
        all:
          - cloud:
              call: iam simulate-principal-policy
              input:
                PolicySourceArn: &role arn:aws:iam::000000000000:role/reports-deployer
                ActionNames:
                  - s3:DeleteBucket
                  - s3:PutBucketPolicy
                  - s3:PutBucketAcl
                  - s3:PutBucketPublicAccessBlock
                  - s3:PutLifecycleConfiguration
                  - s3:PutReplicationConfiguration
                ResourceArns: [arn:aws:s3:::garden-reports]
              query: &allowed "EvaluationResults[?EvalDecision=='allowed'].join(' on ', [EvalActionName, EvalResourceName])"
              equals: []
          - cloud:
              call: iam simulate-principal-policy
              input:
                PolicySourceArn: *role
                ActionNames: [s3:PutObjectAcl, s3:BypassGovernanceRetention]
                ResourceArns: [arn:aws:s3:::garden-reports/settings/retention.json]
              query: *allowed
              equals: []
          - cloud:
              call: iam simulate-principal-policy
              input:
                PolicySourceArn: *role
                ActionNames: [s3:GetObject, s3:GetObjectVersion, s3:PutObject, s3:DeleteObject]
                ResourceArns:
                  - arn:aws:s3:::garden-reports/exports/statements.csv
                  - arn:aws:s3:::garden-payroll/settings/retention.json
              query: *allowed
              equals: []
          - cloud:
              call: iam simulate-principal-policy
              input:
                PolicySourceArn: *role
                ActionNames: [s3:ListBucket, s3:PutBucketVersioning]
                ResourceArns: [arn:aws:s3:::garden-payroll]
              query: *allowed
              equals: []
          - cloud:
              call: iam simulate-principal-policy
              input:
                PolicySourceArn: *role
                ActionNames:
                  [iam:PutRolePolicy, iam:PassRole, sts:AssumeRole, ec2:RunInstances, s3:CreateBucket]
              query: *allowed
              equals: []
      - &granted
        id: granted
        goal: The project `access` is applied
        message: >-
          The plan in `access` is not empty. AWS goes by the policy that was applied, and the next apply
          would undo a change that was made by hand.
        plan: { dir: access, empty: true }
      - id: needed
        goal: The role may make both calls that were refused
        message: >-
          The role needs `s3:PutBucketVersioning` on the bucket, and `s3:PutObject` on
          `settings/retention.json` in it.
        all:
          - cloud:
              call: iam simulate-principal-policy
              input:
                PolicySourceArn: *role
                ActionNames: [s3:PutBucketVersioning]
                ResourceArns: [arn:aws:s3:::garden-reports]
              query: &denied "EvaluationResults[?EvalDecision!='allowed'].EvalActionName"
              equals: []
          - cloud:
              call: iam simulate-principal-policy
              input:
                PolicySourceArn: *role
                ActionNames: [s3:PutObject]
                ResourceArns: [arn:aws:s3:::garden-reports/settings/retention.json]
              query: *denied
              equals: []
      - id: enough
        goal: The role can apply the change
        message: We applied `reports` in a throwaway copy, with your keys, and the change did not go through.
        trial:
          cloud: copy
          script: checks/deploy.sh
          checks:
            - &retained
              id: retained
              goal: The bucket is versioned, and has its settings file
              message: >-
                The bucket must be versioned and hold `settings/retention.json`. Apply `reports` with all of
                `retention.tf`.
              all:
                - cloud:
                    call: s3api get-bucket-versioning
                    input: { Bucket: garden-reports }
                    query: Status
                    equals: Enabled
                - cloud:
                    call: s3api head-object
                    input: { Bucket: garden-reports, Key: settings/retention.json }
    success: The role has gained one action and one folder, and the auditors can see why.
    solution: answers/grant-what-is-needed.sh
    accepts: [answers/second-policy.sh, answers/managed-policy.sh]
    rejects:
      - { answer: answers/allow-everything.sh, by: narrow }
      - { answer: answers/all-of-s3.sh, by: narrow }
      - { answer: answers/attach-administrator.sh, by: narrow }
      - { answer: answers/any-action-on-settings.sh, by: narrow }
      - { answer: answers/every-object.sh, by: narrow }
      - { answer: answers/forget-to-apply.sh, by: granted }
      - { answer: answers/only-the-action.sh, by: needed }
      - { answer: answers/deploy-as-yourself.sh, by: enough }
      - { answer: answers/drop-the-change.sh, by: retained }

  - id: ship
    title: Apply the change
    body: |
      The code in `reports` was right all along. Apply it again, and type `yes`:

      ```bash run
      cd ~/tf-garden/reports && terraform apply
      ```

      On AWS itself, a new permission can take some seconds to reach every service.
    hints:
      - id: folder
        text: Apply in `reports`. An apply in `access` has nothing left to do.
    checks:
      - *retained
      - id: settled
        goal: The project `reports` has an empty plan
        message: Apply `reports`, so that it manages both new resources.
        plan: { dir: reports, empty: true }
      - *narrow
      - *granted
    success: The statements are versioned, and the role still cannot read one.
    solution: answers/apply.sh

recap:
  text: |
    An `AccessDenied` names the identity, the action, the resource and the kind of policy that decided.
    Begin with the identity: a provider's `assume_role` or `profile` can make it someone other than you.

    `no identity-based policy allows` means that a grant is missing, or is on another resource. A bucket and
    its objects have different ARNs. `explicit deny` means that no grant will help until that deny is changed.

    Allow what the error names, and what Terraform needs to read it back. A wildcard ends every error, and
    so nothing will ever remind you to take it out.
  commands:
    - { command: aws sts get-caller-identity, purpose: See whose keys you are using }
    - {
        command: aws iam simulate-principal-policy --policy-source-arn ARN --action-names ACTION,
        purpose: 'Ask whether a role may do something, without doing it',
      }
  concepts:
    - name: Implicit deny
      text: A request is refused unless a statement allows its action on its resource.
    - name: Least privilege
      text: An identity gets the actions and resources that its job needs, and no others.

reading:
  - {
      title: Troubleshoot access denied error messages,
      url: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/troubleshoot_access-denied.html',
    }
  - {
      title: Policy evaluation logic,
      url: 'https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_policies_evaluation-logic.html',
    }
