format: 1
title: The role that was already there
summary: >-
  The plan is clean, but the apply fails because the name is taken. What has the name is in use every
  night. Get your change out without disturbing it.
language: en
minutes: 14
topic: state
prerequisites: [tainted-resource]
next: [imported-password]
errors:
  - 'Error: creating IAM Role (invoice-export): operation error IAM: CreateRole'
  - 'EntityAlreadyExists: Role with name invoice-export already exists.'
views_from: { comparison: fix }
story: |
  Finance exports the invoices every night, and from tonight the export must read credit notes as well.
  Your team's rule is that roles and their permissions live in Terraform. A colleague found no role for
  the export in the code, so wrote one, with the new permission.

  The plan showed two things to add, and was approved. The apply failed. Someone in the chat suggests
  deleting "whatever is in the way" and running it again.

setup: setup.sh
remember:
  role_id:
    cloud: { call: iam get-role, input: { RoleName: invoice-export }, query: Role.RoleId }

guards:
  - id: role-survives
    goal: The role that finance uses survives
    message: >-
      The role `{{fact.role_id}}` was deleted. In production, tonight's export fails. AWS ties a bucket or
      key policy that names a role to that role's unique id, so a new role with the same name does not get
      the access back.
    cloud:
      call: iam get-role
      input: { RoleName: invoice-export }
      query: Role.RoleId
      equals: { fact: role_id }

steps:
  - id: catch
    title: Meet the error
    body: |
      The project is initialised. This apply does no harm, so see it fail. Read the plan, then type `yes`:

      ```bash run
      terraform apply
      ```

      The error is one long line. It starts with what Terraform was doing and ends with what AWS replied.
    hints:
      - id: refresh
        text: >-
          Before a plan, Terraform reads each object that its state lists. This project has never created
          anything. What was there to read?
    checks:
      - id: applied
        goal: You tried the apply
        message: Run `terraform apply`, and type `yes`.
        command: { program: terraform, args: [apply] }
      - id: blind-spot
        goal: You know why the plan was clean
        message: Think about what Terraform reads from AWS when it plans.
        question:
          prompt: AWS says that the role exists. Why did the plan offer to create it?
          choices:
            - id: stale
              text: The state was stale, and needed a refresh
              feedback: Every plan refreshes. But a refresh only reads again what the state already lists.
            - { id: state, text: 'The role is not in the state, and a plan does not search the account' }
            - id: region
              text: The role is in another region
              feedback: IAM is global. A role's name is taken for the whole account.
          correct: [state]
    passes_with: fix
    success: To Terraform, a block with nothing in the state is something to create. Only AWS knew better.
    solution: answers/try-apply.sh
    rejects:
      - { answer: answers/blame-refresh.sh, by: blind-spot }

  - id: inspect
    title: Look at what is in the way
    body: |
      An object in the way may be a leftover, another project's, or something made by hand. You ask around.
      This role was made by hand during an outage, no other project manages it, and finance has used it
      every night since.

      So it has to stay. See how it is set up:

      ```bash run
      aws iam get-role --role-name invoice-export
      ```

      Compare each field with `main.tf`. An argument that the code leaves out still has a value. For a
      role, the path is `/` by default, and the longest session is 3600 seconds.
    hints:
      - id: fields
        text: Look at `Path`, `MaxSessionDuration` and the `Principal` in `AssumeRolePolicyDocument`.
    checks:
      - id: looked
        goal: You looked at the real role
        message: Run `aws iam get-role --role-name invoice-export`.
        any:
          - command: { program: aws, args: [iam, get-role] }
          - command: { program: aws, args: [iam, list-roles] }
      - id: differences
        goal: You compared it with the code
        message: Compare the role with the code, and with the defaults for what the code leaves out.
        question:
          prompt: Where does the real role differ from the one that the code describes?
          choices:
            - id: nowhere
              text: Nowhere
              feedback: What the code says does match. Now check what it leaves to the defaults.
            - id: trust
              text: In who may assume it
              feedback: Both trust the account `111122223333`.
            - id: path
              text: Only in its path
              feedback: The path does differ. And how long may a session last?
            - { id: both, text: In its path and its longest session }
          correct: [both]
    passes_with: fix
    success: >-
      The names match, but the roles do not. Finance has the path in the role's ARN, and needs a long
      session to finish the export.
    solution: answers/look-at-role.sh
    rejects:
      - { answer: answers/miss-the-session.sh, by: differences }

  - id: fix
    title: Bring the role under Terraform
    body: |
      Make this project manage the role that exists, and **apply**, so that the role gains the policy
      `read-credit-notes`. Nothing else about the role may change, and the code must describe it as it
      really is.

      Read every plan before you apply it. A safe one adds the policy, and changes and destroys nothing.

      ```bash run
      terraform plan
      ```
    hints:
      - id: link
        text: >-
          The block exists and the role exists. What is missing is the entry in the state that ties one to
          the other. Terraform calls making that entry an *import*.
      - id: import
        text: >-
          Write an `import` block, with `to` as the resource's address and `id` as the role's name in
          quotes. It shows in the plan before it does anything. `terraform import ADDRESS ID` acts at once.
      - id: match
        text: >-
          After an import, Terraform makes the object fit the code. So make the code fit first: set `path`
          and `max_session_duration` to what `get-role` showed.
      - id: would-replace
        when: forces replacement
        text: >-
          Do not apply this. It would delete the role and make another. Find the argument that is marked
          `# forces replacement`, and give it in the code the value that it has now.
      - id: shorter-session
        when: 14400 -> 3600
        text: This plan cuts sessions from four hours to one, and the export takes three. The code needs that setting too.
    checks:
      - &managed
        id: managed
        goal: Terraform manages the original role, and no other
        message: >-
          The state must hold the role `{{fact.role_id}}` as a resource. A role with another name is one that
          finance does not use. A data source only reads the role, and leaves its settings outside the code.
        all:
          - state: { address: '*aws_iam_role.*', attribute: unique_id, equals: { fact: role_id } }
          - state: { address: '*aws_iam_role.*', count: 1 }
      - &as-it-was
        id: as-it-was
        goal: The role's settings are as they were
        message: >-
          The role has changed, and tonight's export depends on it. It must allow sessions of 14400 seconds,
          and trust the account `111122223333` alone. An apply resets such a setting to its default if the code
          leaves it out. Put it in the code, and apply again.
        all:
          - cloud:
              call: iam get-role
              input: { RoleName: invoice-export }
              query: Role.MaxSessionDuration
              equals: 14400
          - cloud:
              call: iam get-role
              input: { RoleName: invoice-export }
              query: Role.AssumeRolePolicyDocument
              same_policy:
                Statement:
                  - Effect: Allow
                    Action: sts:AssumeRole
                    Principal: { AWS: 'arn:aws:iam::111122223333:root' }
      - id: granted
        goal: Terraform has given it the new policy
        message: >-
          `invoice-export` must get `read-credit-notes` from this project, with the permission that your
          colleague wrote. Apply once the plan is safe.
        all:
          - cloud:
              call: iam get-role-policy
              input: { RoleName: invoice-export, PolicyName: read-credit-notes }
              query: PolicyDocument
              same_policy:
                Statement:
                  - Effect: Allow
                    Action: s3:GetObject
                    Resource: 'arn:aws:s3:::garden-billing/credit-notes/*'
          - any:
              - state: { id: 'invoice-export:read-credit-notes', is: present }
              - config: { address: '*aws_iam_role.*', attribute: inline_policy }
      - id: nothing-hidden
        goal: No changes are being ignored
        message: >-
          `ignore_changes` quietens the plan, but the code still describes another role. Built again from
          it, the role would have the wrong ARN and short sessions. Write the real values down instead.
        not: { config: { address: '*aws_iam_role*', ignore_changes: '*' } }
      - &quiet-plan
        id: quiet-plan
        goal: It is applied, and the plan is empty
        message: The plan still has something to do. Apply it only if it leaves the role's settings alone.
        plan: { empty: true }
    success: The same role, now in the code and the state, can read credit notes.
    solution: answers/import-and-match.sh
    accepts: [answers/import-command.sh]
    rejects:
      - { answer: answers/import-unread.sh, by: role-survives }
      - { answer: answers/match-path-only.sh, by: as-it-was }
      - { answer: answers/other-name.sh, by: managed }
      - { answer: answers/data-source.sh, by: managed }
      - { answer: answers/ignore-changes.sh, by: nothing-hidden }

  - id: prove
    title: See what you now own
    body: |
      A name can be used again, but a role's id cannot. This should still print `{{fact.role_id}}`:

      ```bash run
      aws iam get-role --role-name invoice-export --query Role.RoleId
      ```

      Then find out what you have taken on. This command only plans, and destroys nothing:

      ```bash run
      terraform plan -destroy
      ```

      :::aside[Should an import block stay?]
      It does nothing once its address is in the state. You can keep it as a record, or delete it. Delete it
      if the code is also used to build new environments, where there is no role to import.
      :::
    hints:
      - id: count
        text: Read the comment above each resource in that plan. Is the role among them?
    checks:
      - id: previewed
        goal: You previewed a destroy
        message: Run `terraform plan -destroy`.
        command: { program: terraform, args: [plan, -destroy] }
      - id: ownership
        goal: You know what owning it means
        message: Read the destroy plan again.
        question:
          prompt: Terraform did not create this role. What would `terraform destroy` do with it?
          choices:
            - id: spared
              text: Leave it, and remove only the policy
              feedback: The plan says `2 to destroy`. The state does not record how an object got there.
            - id: refused
              text: Stop with an error
              feedback: The plan succeeded, and it lists the role.
            - { id: deleted, text: 'Delete it, like anything else in the state' }
          correct: [deleted]
      - *managed
      - *as-it-was
      - *quiet-plan
    success: An imported object is wholly yours. That is why you asked first whether anyone else manages it.
    solution: answers/plan-destroy.sh
    rejects:
      - { answer: answers/expect-mercy.sh, by: ownership }

recap:
  text: |
    "Already exists" means that the cloud has an object which this state does not. Find out whose it is
    before you act. If another project manages it, read it with a data source or choose another name. If
    you expected it in your state, check that you have the right workspace and backend. If it should be
    yours and is nobody's, import it.

    An import is finished when the plan leaves the object alone. Prefer an `import` block, since a reviewer
    sees that plan before the state changes. To prevent the error, follow each emergency change by hand with
    a pull request that imports it.
  commands:
    - { command: aws iam get-role --role-name NAME, purpose: Look at the object before you decide }
    - { command: terraform import ADDRESS ID, purpose: 'Tie an existing object to a block, at once' }
    - { command: terraform plan -destroy, purpose: See what a destroy would take with it }
  concepts:
    - name: Import
      text: Recording an existing object in the state, at the address of a block. It does not make the code match.
    - name: Import id
      text: What a provider needs to find the object. Each resource's page gives its form; for a role, it is the name.

reading:
  - title: Importing resources
    url: https://developer.hashicorp.com/terraform/language/import
  - title: The aws_iam_role resource
    url: https://registry.terraform.io/providers/hashicorp/aws/5.70.0/docs/resources/iam_role
  - title: IAM names, paths and unique ids
    url: https://docs.aws.amazon.com/IAM/latest/UserGuide/reference_identifiers.html
