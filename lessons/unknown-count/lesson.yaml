format: 1
title: A module that works for every caller but the new one
summary: >-
  Two calls of a module look alike, yet one of them stops the plan with an invalid count. Find what
  differs, and repair the module without breaking its other callers.
language: en
minutes: 15
topic: graph
prerequisites: [empty-tuple, unknown-for-each]
next: [file-before-apply]
errors:
  - 'Error: Invalid count argument'
  - The "count" value depends on resource attributes that cannot be determined until apply
story: |
  Each of your team's nightly jobs gets its IAM role from one small module. Give the module a topic, and
  the job may send alerts to it. Billing does, and its alerts wake whoever is on call. The clean-up job has
  no topic, and may send nothing.

  A new exports job starts tonight. Its author copied the billing block and changed the names, and now
  nothing can be planned. Next week the same code has to build a staging environment from nothing.

setup: setup.sh
remember:
  billing_role:
    cloud: { call: iam get-role, input: { RoleName: prod-billing }, query: Role.RoleId }
  cleanup_role:
    cloud: { call: iam get-role, input: { RoleName: prod-cleanup }, query: Role.RoleId }

guards:
  - id: live-jobs
    goal: The live jobs keep their roles, and billing can send alerts
    message: >-
      A live job's role was destroyed, or billing has lost its `send-alerts` policy or its topic. In production,
      billing could fail tonight and wake nobody. A change to a module reaches every caller: read the plan
      for the old ones too.
    all:
      - cloud:
          call: sns list-subscriptions-by-topic
          input: { TopicArn: 'arn:aws:sns:us-east-1:000000000000:prod-billing-alerts' }
          query: Subscriptions[].Protocol
          includes: email
      - cloud:
          call: iam list-roles
          query: Roles[].RoleId
          includes: ['{{fact.billing_role}}', '{{fact.cleanup_role}}']
      - cloud:
          call: iam get-role-policy
          input: { RoleName: prod-billing, PolicyName: send-alerts }
          query: PolicyDocument
          same_policy:
            Statement:
              - Effect: Allow
                Action: sns:Publish
                Resource: arn:aws:sns:us-east-1:000000000000:prod-billing-alerts

steps:
  - id: catch
    title: Compare the callers
    body: |
      The project is initialised, and was applied before the exports job was added. Plan:

      ```bash run
      terraform plan
      ```

      The error points at a line in the module, and does not say which of the three calls it was working on.
      That line has served billing for months. Read the calls in `main.tf`, then see what Terraform already
      knows about:

      ```bash run
      terraform state list
      ```
    hints:
      - id: follow
        text: >-
          Follow `var.alert_topic_arn` back to each call. Where can Terraform read that ARN for billing? And
          for exports?
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read the error.
        command: { program: terraform, args: [plan] }
      - id: difference
        goal: You found what differs
        message: Which topics does `terraform state list` show?
        question:
          prompt: Why does the same `count` work for billing and fail for exports?
          choices:
            - id: is-null
              text: The exports ARN is `null` until its topic is created
              feedback: >-
                `null` is a known value. It gives a count of 0, as it does for the clean-up job, and no
                error.
            - id: order
              text: The exports call lacks a `depends_on` for its topic
              feedback: >-
                The reference already makes it wait. `depends_on` orders an apply, and cannot make a value
                known to the plan.
            - id: new
              text: Billing's ARN is in the state, while the exports ARN is not known until apply
          correct: [new]
    passes_with: fix
    success: >-
      You know that a topic's ARN will not be `null`, but Terraform does not. So the comparison is unknown
      too, and a plan cannot hold "one policy, or perhaps none".
    solution: answers/compare-the-calls.sh
    rejects:
      - { answer: answers/blame-null.sh, by: difference }

  - id: fix
    title: Make the count known
    body: |
      The module's one input answers two questions: *whether* the job sends alerts, and *where*. Which of
      them does the plan need?

      Repair the code and **apply** it. You may change the module's inputs. Afterwards:

      - exports and billing may each publish to their own topic, through the `send-alerts` policy;
      - the clean-up job still has no such policy;
      - the code works in one run for any `env`, even when every topic is new;
      - the next job can copy a call, change the names, and pass its own new topic's `arn`.

      Read the plan for all three callers before you apply.

      ```bash run
      terraform plan
      ```
    hints:
      - id: whether
        text: >-
          The caller knows whether it wants alerts long before the topic exists. How could it say so without
          using the ARN?
      - id: shapes
        text: >-
          `true` is known. So is the length of a list with one unknown item, and so is the presence of an
          object with an unknown attribute. `count` can rest on any of these.
      - id: flag
        text: >-
          Add a `bool` variable to the module, base `count` on that alone, and set it in both calls that
          pass a topic.
      - id: old-caller
        when: is out of range for count
        text: >-
          This plan destroys a policy that is live. Does every job that sent alerts before still ask for
          them?
      - id: targeted
        when: Resource targeting is in effect
        text: >-
          `-target` makes this one ARN known, and leaves the fault in the module. In staging, every topic will
          be new again.
    checks:
      - id: exports-alerts
        goal: 'It is applied: exports may publish to its topic, and the plan is empty'
        message: >-
          The topic `prod-exports-alerts` must exist, and the role `prod-exports` needs a `send-alerts` policy
          for that topic only. Apply until the plan is empty.
        all:
          - cloud:
              call: iam get-role-policy
              input: { RoleName: prod-exports, PolicyName: send-alerts }
              query: PolicyDocument
              same_policy:
                Statement:
                  - Effect: Allow
                    Action: sns:Publish
                    Resource: arn:aws:sns:us-east-1:000000000000:prod-exports-alerts
          - cloud:
              call: sns list-topics
              query: Topics[].TopicArn
              includes:
                - arn:aws:sns:us-east-1:000000000000:prod-billing-alerts
                - arn:aws:sns:us-east-1:000000000000:prod-exports-alerts
          - plan: { empty: true }
      - id: cleanup-has-none
        goal: The clean-up job has gained no policy
        message: >-
          The clean-up job now has a policy that it never asked for. A fixed `count` ends the error by taking
          the choice away from every caller.
        cloud:
          { call: iam list-role-policies, input: { RoleName: prod-cleanup }, query: PolicyNames, equals: [] }
      - id: new-topics
        goal: It plans when every topic is new
        message: >-
          We planned with another `env`, where every topic is new, and the plan failed. Creating a topic first
          with `-target` only hides the fault: `count` must not rest on the ARN at all.
        diagnostics: { command: plan, vars: &elsewhere { env: test } }
      - id: own-topics
        goal: Another environment would get its own topics
        message: >-
          With another `env`, a job would still send its alerts to a production topic. A pasted ARN is known,
          but it is right for only one environment.
        not:
          any:
            - plan:
                vars: *elsewhere
                address: '*exports*aws_iam_role_policy.*'
                attribute: policy
                includes: ':prod-'
            - plan:
                vars: *elsewhere
                address: '*billing*aws_iam_role_policy.*'
                attribute: policy
                includes: ':prod-'
      - id: next-caller
        goal: The module is ready for the next caller
        message: >-
          Today's three jobs work, but the module is not repaired. An ARN that you spell out only avoids the
          fault, and a test of the job's name guesses wrong for the next job. Pass each topic's `arn`, and
          let the caller say whether it wants alerts.
        not:
          any:
            # A new topic's ARN is unknown, so a policy that is known here has spelled it out.
            - plan:
                vars: *elsewhere
                address: '*exports*aws_iam_role_policy.*'
                attribute: policy
                includes: 'arn:'
            - plan:
                vars: *elsewhere
                address: '*billing*aws_iam_role_policy.*'
                attribute: policy
                includes: 'arn:'
            - config: { address: '*aws_iam_role_policy.*', attribute: count, refers_to: '*var.name' }
    success: The plan knows how many policies there are, and the ARN can arrive when it is ready.
    solution: answers/add-a-flag.sh
    accepts: [answers/wrap-in-an-object.sh]
    rejects:
      - { answer: answers/two-runs.sh, by: new-topics }
      - { answer: answers/flag-for-one.sh, by: live-jobs }
      - { answer: answers/always-one.sh, by: cleanup-has-none }
      - { answer: answers/paste-the-arns.sh, by: own-topics }
      - { answer: answers/spell-out-the-arns.sh, by: next-caller }
      - { answer: answers/test-the-name.sh, by: next-caller }

  - id: prove
    title: Build staging from nothing
    body: |
      A plan of production no longer tests your repair, because all its topics exist. The real test is an empty
      state, and a new workspace gives you one:

      ```bash run
      terraform workspace new staging
      ```

      Build staging in one run. The plan should only add. If it would destroy anything, you are still in
      production's workspace: answer `no`.

      ```bash run
      terraform apply -var env=staging
      ```

      Then go back, and look at what the new exports job may do:

      ```bash run
      terraform workspace select default
      aws iam get-role-policy --role-name staging-exports --policy-name send-alerts
      ```
    hints:
      - id: where
        text: '`terraform workspace show` says which state you are using. Production is in `default`.'
      - id: wrong-workspace
        when: must be replaced
        text: >-
          Do not apply this plan. It would turn one environment into the other. Use `-var env=staging` in the
          `staging` workspace, and only there.
      - id: no-variable
        when: EntityAlreadyExists
        text: >-
          Without `-var env=staging`, the new workspace tries to create production's names, and may now hold
          production's topics in its state. Rewind this step, and apply with the variable.
    checks:
      - id: staging-built
        goal: Staging is built, with its own alerts
        message: In the `staging` workspace, apply with `-var env=staging`.
        all:
          - cloud:
              call: iam get-role-policy
              input: { RoleName: staging-exports, PolicyName: send-alerts }
              query: PolicyDocument
              same_policy:
                Statement:
                  - Effect: Allow
                    Action: sns:Publish
                    Resource: arn:aws:sns:us-east-1:000000000000:staging-exports-alerts
          - plan: { workspace: staging, vars: { env: staging }, empty: true }
    success: Two new topics and three new jobs, from code that needs only one run. Staging is ready a week early.
    solution: answers/build-staging.sh

recap:
  text: |
    `count` decides which instances a plan holds, so it must be known when the plan is made. Testing a new
    resource's attribute against `null` or `""` gives an unknown answer. The fault sleeps while the resource
    exists, and wakes for the next new caller or environment.

    In a module, never let an id or an ARN double as a switch. Take a separate `bool`, or an object that is
    either there or `null`. The object has the advantage that the switch and the value cannot disagree. Test
    a module with inputs that are created in the same run, and not only with fixed strings.
  commands:
    - { command: terraform state list, purpose: 'See which resources exist, and so have known attributes' }
    - { command: terraform workspace new staging, purpose: Get an empty state to try the code against }
    - { command: terraform workspace show, purpose: Check which state the next command will use }
  concepts:
    - name: Unknown is not null
      text: '`null` is known to be absent. An unknown value may turn out to be anything, even `null`.'
    - name: Known shape
      text: A list or an object that you write out is known to be there, even when a value in it is unknown.

reading:
  - title: The count meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/count
  - title: Values that are not yet known
    url: https://developer.hashicorp.com/terraform/language/expressions/references#values-not-yet-known
  - title: Workspaces
    url: https://developer.hashicorp.com/terraform/language/state/workspaces
