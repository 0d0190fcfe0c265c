format: 1
title: A for_each that cannot be planned
summary: >-
  One more line in a list of permissions, and Terraform cannot tell which instances to make. Repair it for
  good, while a running job keeps the access that it has.
language: en
minutes: 16
topic: graph
prerequisites: [for-each-list, cycle-error]
next: [unknown-count]
errors:
  - 'Error: Invalid for_each argument'
  - The "for_each" set includes values derived from resource attributes that cannot be determined until apply
views_from: { comparison: fix }
story: |
  The report job reads orders and prices all day, under one IAM role. Each thing that it may do is a line
  in `terraform.tfvars`, which becomes a policy and is attached to the role.

  Today the job needs to upload its reports too, so you added a third line. Yesterday's plan was clean,
  and today's stops with an error in code that you did not touch. A colleague remembers "some trick with
  two runs" from last time. The pipeline makes one run, and takes no extra flags.

setup: setup.sh
remember:
  role:
    cloud: { call: iam get-role, input: { RoleName: report-job }, query: Role.RoleId }
  orders:
    state: { address: 'aws_iam_role_policy_attachment.report["*orders"]', attribute: id }
  prices:
    state: { address: 'aws_iam_role_policy_attachment.report["*prices"]', attribute: id }

guards:
  - id: job-keeps-access
    goal: The job keeps its role and the access that it has
    message: >-
      The role was destroyed, or has lost `report-orders` or `report-prices`. In production, the running
      job now gets `AccessDenied`. This can follow an apply that both destroys and creates an attachment:
      AWS has only one link between a role and a policy, so the detach wins if it comes last.
    all:
      - cloud:
          { call: iam get-role, input: { RoleName: report-job }, query: Role.RoleId, equals: { fact: role } }
      - cloud:
          call: iam list-attached-role-policies
          input: { RoleName: report-job }
          query: AttachedPolicies[].PolicyName
          includes: [report-orders, report-prices]

steps:
  - id: catch
    title: Find what is unknown
    body: |
      The project is initialised, and was applied before your new line. Plan, and read both the part that
      Terraform managed and the error below it:

      ```bash run
      terraform plan
      ```

      Plenty of values are `(known after apply)` in any plan, and that is no error. To see what is different
      about this one, look at the addresses that each `for_each` has made so far:

      ```bash run
      terraform state list
      ```
    hints:
      - id: brackets
        text: >-
          Compare what stands in the square brackets for a policy and for an attachment. What would stand
          there for the third attachment?
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read the error.
        command: { program: terraform, args: [plan] }
      - id: why
        goal: You found why it cannot plan
        message: Look at the square brackets in `terraform state list`.
        question:
          prompt: Why can Terraform not plan the third attachment?
          choices:
            - id: order
              text: It does not know that the policy must be created first
              feedback: >-
                The reference already gives that order. But the whole plan is made before anything is
                created.
            - id: argument
              text: '`policy_arn` must be known when the plan is made'
              feedback: An ordinary argument can wait until apply. The error points at another line.
            - id: address
              text: The new policy's ARN would be part of the attachment's address
            - id: type
              text: '`for_each` does not take a set'
              feedback: It takes a set of strings, and this very set planned well yesterday.
          correct: [address]
    passes_with: fix
    success: >-
      A plan must name every instance. Each member of a set is a key, and the provider reports the new ARN
      only once the policy exists.
    solution: answers/read-the-keys.sh
    rejects:
      - { answer: answers/blame-the-order.sh, by: why }

  - id: fix
    title: Get a plan that is safe to apply
    body: |
      The error offers two ways out. One gets you through today, and leaves the same error for whoever adds
      the next line. Take the other.

      Change the code so that any new entry in `permissions` gets its policy and its own attachment in one
      run. **Do not apply yet.** Read the plan first, down to its last line: the job is running, so it must
      destroy nothing.

      ```bash run
      terraform plan
      ```

      :::aside[Does it matter, if the same attachment is created again?]
      Yes. Destroying an attachment detaches the policy. To Terraform, an instance at a new address is
      another object, so nothing makes the detach come before the attach. At best the job loses its access
      for a moment. At worst the apply succeeds and the policy ends up detached.
      :::
    hints:
      - id: keys-and-values
        text: >-
          In a map, only the keys must be known. The values can wait. What do you already know about each
          policy before it exists?
      - id: chain
        text: >-
          A resource with `for_each` is itself a map, with the same keys. You can give it to another
          `for_each`, and read the ARN from `each.value`.
      - id: move
        text: >-
          New keys are new addresses. For each live attachment, add a `moved` block, with `from` as
          `terraform state list` prints it and `to` as the plan does.
      - id: old-keys
        when: is not in for_each map
        text: >-
          Do not apply this plan. The live attachments are still filed under their old keys, so Terraform
          would detach them. Tell it that they have only changed address, with `moved` blocks or
          `terraform state mv`.
      - id: targeted
        when: Resource targeting is in effect
        text: >-
          `-target` makes this one ARN known, so the error goes away. The code is as it was, and the next new
          policy brings the error back.
    checks:
      - id: nothing-destroyed
        goal: The plan works, keeps the upload policy and destroys nothing
        message: >-
          The plan must keep all three policies and destroy nothing. If it destroys attachments, their keys
          have changed: Terraform needs to be told that the old and the new address are the same object.
        all:
          - plan: { counts: { destroy: 0 } }
          - plan: { address: '*aws_iam_policy.*uploads*' }
      - id: never-detached
        goal: The two live attachments were not made again
        message: >-
          The live attachments have been destroyed. Even if they are back, the job was without its access
          in between. Rewind, and get a plan that destroys nothing before you apply.
        any:
          - all:
              - state: { id: { fact: orders }, is: present }
              - state: { id: { fact: prices }, is: present }
          # Forgetting an attachment, then importing or attaching it again, changes its id and detaches nothing.
          - command:
              {
                program: terraform,
                args: [state, rm, '*aws_iam_role_policy_attachment*'],
                without: [-dry-run],
              }
          - state: { id: 'report-job-arn:aws:iam::000000000000:policy/report-orders', is: present }
      - id: waits-for-policy
        goal: Each attachment waits for its policy
        message: >-
          The attachments must refer to the policies. An ARN that is only typed out makes no edge, so
          Terraform may try to attach a policy before it exists.
        config: { address: '*aws_iam_role_policy_attachment.*', refers_to: '*aws_iam_policy.*' }
      - &next-policy
        id: next-policy
        goal: The next new policies would need only one run
        message: >-
          We planned with two more entries in `permissions`, which should add two policies and two
          attachments. After `-target`, the error comes back. A fixed list misses the new entries, and keys
          that are positions in a list shift the live attachments.
        all:
          - diagnostics:
              command: plan
              vars: &more
                permissions:
                  archive: { action: 's3:PutObject', resource: 'arn:aws:s3:::shop-archive/*' }
                  invoices: { action: 's3:GetObject', resource: 'arn:aws:s3:::shop-invoices/*' }
                  orders: { action: 's3:GetObject', resource: 'arn:aws:s3:::shop-orders/*' }
                  prices: { action: 's3:GetObject', resource: 'arn:aws:s3:::shop-prices/*' }
          - plan: { vars: *more, counts: { add: 4 } }
    success: Every key is known before anything is created, and the live attachments stay as they are.
    solution: answers/key-by-name.sh
    accepts: [answers/build-the-arns.sh]
    rejects:
      - { answer: answers/two-runs.sh, by: next-policy }
      - { answer: answers/rekey-only.sh, by: nothing-destroyed }
      - { answer: answers/rekey-and-apply.sh, by: never-detached }
      - { answer: answers/forget-something-else.sh, by: never-detached }
      - { answer: answers/paste-the-arns.sh, by: waits-for-policy }
      - { answer: answers/drop-attachments.sh, by: job-keeps-access }

  - id: prove
    title: Apply it in one run
    body: |
      Do what the pipeline will do: one apply, with no flags. Type `yes` if it adds the upload policy and
      its attachment, and destroys nothing.

      ```bash run
      terraform apply
      ```

      Then ask AWS what the role has, and look at the addresses once more:

      ```bash run
      aws iam list-attached-role-policies --role-name report-job --query 'AttachedPolicies[].PolicyName'
      terraform state list
      ```
    hints:
      - id: approve
        text: Terraform waits until you type `yes`. Any other answer cancels the run.
    checks:
      - id: three-attached
        goal: The role has all three policies
        message: '`report-uploads` is not attached to the role yet. Apply the plan.'
        cloud:
          call: iam list-attached-role-policies
          input: { RoleName: report-job }
          query: sort(AttachedPolicies[].PolicyName)
          equals: [report-orders, report-prices, report-uploads]
      - id: settled
        goal: The plan is empty
        message: The plan still wants to change something.
        plan: { empty: true }
      - *next-policy
    success: The job can upload, and the next permission really will be one line and one run.
    solution: answers/apply.sh
    rejects:
      - { answer: answers/freeze-the-keys.sh, by: next-policy }

recap:
  text: |
    The keys of a `for_each` become addresses, so they must be known when the plan is made. Its values need
    not be. A set has only keys, which is why a set of ids or ARNs fails as soon as one of them is new.

    Key instances by names that you chose, and carry what the cloud generates in the values. In a module,
    ask for a map of ARNs and not a list. The fault hides while everything exists, so plan against an empty
    state now and then. And when you change the keys of live instances, move them.
  commands:
    - { command: terraform state list, purpose: See the keys that the instances have now }
    - { command: terraform plan, purpose: Check that new keys move instances and destroy none }
  concepts:
    - name: Unknown value
      text: A value shown as `(known after apply)`. It can fill an argument, but cannot be an instance's key.
    - name: Instance key
      text: The part of an address in square brackets. Terraform matches code to state by it.
    - name: Moved block
      text: A note in the code that an object has a new address, so that it is kept and not made again.

reading:
  - title: The for_each meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/for_each
  - title: Values that are not yet known
    url: https://developer.hashicorp.com/terraform/language/expressions/references#values-not-yet-known
  - title: Refactoring with moved blocks
    url: https://developer.hashicorp.com/terraform/language/modules/develop/refactoring
