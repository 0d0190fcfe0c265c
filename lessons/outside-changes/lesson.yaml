format: 1
title: Sort out changes made outside Terraform
summary: >-
  The code is untouched, yet the plan has three updates, and one would roll production back.
  Find out who changed what, and decide which side is right each time.
language: en
minutes: 18
topic: drift
prerequisites: [whitespace-changes]
next: [flapping-rules]
errors:
  - '# aws_ssm_parameter.release will be updated in-place'
  - 'Note: Objects have changed outside of Terraform'
views_from: { comparison: investigate }
story: |
  The checkout service's settings were put under Terraform last month, and nobody has run the project
  since. Next week it joins a pipeline that applies it every night, with nobody watching.

  You run a plan to be safe, and expect nothing. It has three updates, all in place and none to destroy. Two
  of them will not even show their values. It looks harmless enough to approve.

setup: setup.sh
remember:
  release_arn:
    state: { output: release_parameter_arn }

guards:
  - id: release-stays
    goal: The service is never rolled back
    message: >-
      `/checkout/release` was set back to an old value, or deleted. In production, each new container would start
      old code against today's database, or not start at all. Rewind, and keep Terraform from writing
      that value.
    all:
      - cloud:
          call: ssm get-parameter
          input: { Name: /checkout/release }
          query: Parameter.Value
          matches: '^(?!2\.0\.)v?([2-9]|[1-9]\d+)\.' # any release after 2.0
      - cloud:
          call: ssm get-parameter-history
          input: { Name: /checkout/release }
          query: Parameters[].Value
          includes: 2.0.0
  - id: logs-kept
    goal: No payment logs are lost
    message: >-
      The payment logs were deleted, or their retention was cut below a year. In production, AWS would now be
      deleting records that the auditors need, and raising the number again would not bring those back.
    all:
      - not:
          cloud:
            <<: &retention
              call: logs describe-log-groups
              input: { logGroupNamePrefix: /checkout/payments }
              query: logGroups[0].retentionInDays
            less_than: 365
      - cloud:
          call: logs describe-log-streams
          input: { logGroupName: /checkout/payments }
          query: logStreams[].logStreamName
          includes: card-payments

steps:
  - id: catch
    title: Read two plans
    body: |
      Plan, and **do not apply**:

      ```bash run
      terraform plan
      ```

      A plan compares three things: the code, the state and the cloud. It shows where it would take the cloud,
      but not which side has moved. A *refresh-only* plan leaves the code out, and shows how the cloud differs
      from what the state recorded:

      ```bash run
      terraform plan -refresh-only
      ```

      Compare the arrow beside `retention_in_days` in the two.
    hints:
      - id: arrows
        text: >-
          In the first plan, an arrow goes from the cloud to the code. In the second, it goes from the state to
          the cloud. Which two of the three agree?
    checks:
      - id: refreshed
        goal: You ran a refresh-only plan
        message: Run `terraform plan -refresh-only`.
        command: { program: terraform, args: [plan, -refresh-only] }
      - id: source
        goal: You know which side moved
        message: See which two of code, state and cloud still say 14.
        question:
          prompt: Why does the plan have three updates?
          choices:
            - id: code
              text: The code was edited, and nobody applied it
              feedback: Then the cloud would still match the state, and the refresh-only plan would be empty.
            - { id: cloud, text: 'The objects were changed in AWS, and Terraform would change them back' }
            - id: state
              text: The state is out of date, and saving a refresh would empty the plan
              feedback: >-
                It is out of date, but every plan refreshes first. The code would still ask for the old values.
          correct: [cloud]
    passes_with: fix
    success: >-
      This is drift. An apply would undo all three changes, whether they were mistakes or not. Terraform cannot
      tell, so you must.
    solution: answers/read-plans.sh
    rejects:
      - { answer: answers/blame-the-state.sh, by: source }

  - id: investigate
    title: Find out who, and why
    body: |
      The provider hides every parameter's `value`, secret or not. AWS will tell you, and it keeps the
      earlier values too:

      ```bash run
      aws ssm get-parameter-history --name /checkout/release --query 'Parameters[].[Version,Value]' --output text
      ```

      ```bash run
      aws ssm get-parameter-history --name /checkout/log-level --query 'Parameters[].[Version,Value]' --output text
      ```

      In a real account, CloudTrail would say who made each call. Here you have the team's notes, and one script:

      ```bash run
      cat on-call.md ci/deploy.sh
      ```

      Ask two things of each change. Is the new value right? And who should make the *next* change?
    hints:
      - id: next-time
        text: >-
          One value will change again in a day or two. One was changed once, for good. One was meant to last
          half an hour.
    checks:
      - id: release
        goal: You decided on the release
        message: Think of how often it changes, and what changes it.
        question:
          prompt: What should happen to the value of `/checkout/release`?
          choices:
            - id: revert
              text: Terraform should put it back
              feedback: That would roll the service back from 2.1.0 to 1.0.0.
            - id: adopt
              text: The code should take today's value
              feedback: It would be right until the next release. That night's apply would then undo the release.
            - { id: pipeline, text: Terraform should leave it to its other writer }
          correct: [pipeline]
      - id: retention
        goal: You decided on the retention
        message: Read Tuesday's note.
        question:
          prompt: What should happen to the retention of the payment logs?
          choices:
            - id: revert
              text: Terraform should put it back
              feedback: AWS would then delete all but two weeks of the logs that the auditors need.
            - { id: adopt, text: The code should take today's value }
            - id: console
              text: Terraform should leave it to its other writer
              feedback: That was one person, once. Later changes need a review, which is what the code is for.
          correct: [adopt]
      - id: log-level
        goal: You decided on the log level
        message: Read Wednesday's note.
        question:
          prompt: What should happen to the log level?
          choices:
            - { id: revert, text: Terraform should put it back }
            - id: adopt
              text: The code should take today's value
              feedback: The incident is over, and debug logs hold customers' addresses.
            - id: console
              text: Terraform should leave it to its other writer
              feedback: Then nothing would notice the next time that someone forgets to turn it down.
          correct: [revert]
    passes_with: fix
    success: Three updates that look alike, and three different answers.
    solution: answers/investigate.sh
    rejects:
      - { answer: answers/wrong-owners.sh, by: release }

  - id: fix
    title: Make it safe to apply every night
    body: |
      Carry out your three decisions in `main.tf`, and apply. Afterwards:

      - no apply may undo a release, today's or a later one;
      - the payment logs are kept for 365 days, and the log level is `info`. If someone changes either by hand,
        the next apply puts it back;
      - the output `release_parameter_arn` still comes from the parameter;
      - the plan is empty.

      Give up no more control than you must. Check that the plan spares the release and the logs **before** you
      apply it:

      ```bash run
      terraform plan
      ```
    hints:
      - id: each
        text: >-
          One of the three needs no edit, only an apply. One needs a new number. For the third, Terraform has
          to stop comparing one argument.
      - id: lifecycle
        text: >-
          A resource's `lifecycle` block can name arguments that count when the object is created, and never
          after. Or Terraform can forget the parameter, and look it up with a data source.
      - id: ignore
        text: >-
          Give `aws_ssm_parameter.release` a `lifecycle` block with `ignore_changes = [value]`, and set
          `retention_in_days = 365`. The plan should then update only the log level.
      - id: refreshed
        when: to reflect these detected changes
        text: >-
          A refresh-only apply writes the live values to the state, and that is all. The code still asks for the
          old ones, so the next plan has the same three updates.
      - id: destroying
        when: will be destroyed
        text: >-
          Do not apply this plan. Taking a resource out of the code deletes the real object. To hand it over,
          use `terraform state rm`, or a `removed` block: with `destroy = false` in its `lifecycle` under
          Terraform, and with no `lifecycle` under OpenTofu 1.9.
    checks:
      - &debug-off
        id: debug-off
        goal: The live log level is `info` again
        message: The service is still logging customers' addresses. The code must say `info`, and be applied.
        cloud: &level
          call: ssm get-parameter
          input: { Name: /checkout/log-level }
          query: Parameter.Value
          equals: info
      - id: still-offered
        goal: The output still comes from the parameter
        message: >-
          The service's project needs `release_parameter_arn`. Take it from the parameter, as a resource or a data
          source, so that Terraform notices if the parameter is gone.
        all:
          - plan: { output: release_parameter_arn, equals: { fact: release_arn } }
          - any:
              - config: { address: output.release_parameter_arn, refers_to: '*aws_ssm_parameter.*' }
              - config: { address: output.release_parameter_arn, refers_to: '*data.aws_ssm_parameter.*' }
      - id: narrow
        goal: Nothing is ignored without need
        message: >-
          The deploy job writes one value. Ignoring more, as `all` does, means that later edits to the tags or the
          type are silently never applied. Name only the argument that has another owner.
        not:
          any:
            - config: { address: '*aws_*', ignore_changes: tags }
            - config: { address: '*aws_ssm_parameter.*', ignore_changes: type }
      - &quiet-plan
        id: quiet-plan
        goal: Your change is applied, and the plan is empty
        message: >-
          The plan still wants to change something. Apply it only if it leaves the release and the retention as
          they are in AWS.
        plan: { empty: true }
      - id: another-week
        goal: It holds through another week of changes
        message: >-
          In a throwaway copy, we made a release, changed the other two settings by hand, and applied your code.
          The result was not what the team needs.
        trial:
          cloud: copy
          script: checks/another-week.sh
          checks:
            - id: release-kept
              goal: The new release stays
              message: >-
                Your apply undid the new release. A value copied into the code is right only until the next
                deploy. Terraform has to stop managing it.
              cloud:
                call: ssm get-parameter
                input: { Name: /checkout/release }
                query: Parameter.Value
                equals: 7.3.1
            - id: retention-restored
              goal: The retention returns to 365 days
              message: >-
                Someone cut the retention, and your apply did not set it to 365. The code must say that number,
                and must not ignore it.
              cloud: { <<: *retention, equals: 365 }
            - id: level-restored
              goal: The log level returns to `info`
              message: >-
                Someone turned the logging up, and your apply left it so. Terraform must go on managing that
                parameter's value.
              cloud: *level
    success: >-
      The release belongs to the deploy job, the retention is in the code, and debug logging is off. A nightly
      apply is now a help, not a danger.
    solution: answers/three-decisions.sh
    accepts: [answers/hand-over.sh]
    rejects:
      - { answer: answers/apply.sh, by: release-stays }
      - { answer: answers/paste-old-release.sh, by: release-stays }
      - { answer: answers/refresh-only.sh, by: quiet-plan }
      - { answer: answers/paste-release.sh, by: release-kept }
      - { answer: answers/ignore-each.sh, by: retention-restored }
      - { answer: answers/ignore-all.sh, by: narrow }
      - { answer: answers/abandon-release.sh, by: still-offered }
      - { answer: answers/apply-then-mend.sh, by: logs-kept }

  - id: prove
    title: Ship a release
    body: |
      Play the deploy job:

      ```bash run
      ci/deploy.sh 2.2.0
      ```

      Then play the nightly pipeline. With this flag, a plan exits with 0 if it is empty and 2 if it is not:

      ```bash run
      terraform plan -detailed-exitcode; echo "exit status $?"
      ```

      If the parameter is still a resource, Terraform has not stopped *reading* its value. It has only stopped
      acting on it:

      ```bash run
      terraform plan -refresh-only
      ```
    hints:
      - id: create
        text: '`ignore_changes` applies when Terraform plans an update. Does a create have anything to compare with?'
    checks:
      - id: released
        goal: Release 2.2.0 is live
        message: Run `ci/deploy.sh 2.2.0`.
        cloud:
          call: ssm get-parameter
          input: { Name: /checkout/release }
          query: Parameter.Value
          equals: 2.2.0
      - *debug-off
      - *quiet-plan
      - id: rebuilt
        goal: You know the limit of `ignore_changes`
        message: Think of where a new object's value can come from.
        question:
          prompt: >-
            A parameter has `value = "1.0.0"` and ignores changes to it. Someone deletes it while it holds 2.2.0.
            What does the next apply do?
          choices:
            - id: last
              text: Creates it with 2.2.0, the last value that the state saw
              feedback: The refresh finds it gone and drops it from the state. A create starts from the code.
            - { id: first, text: Creates it with 1.0.0 }
            - id: nothing
              text: Nothing, since its changes are ignored
              feedback: Only changes to one argument are ignored. A missing object is still created.
          correct: [first]
    success: >-
      The release is out and the plan is empty. An ignored value still counts whenever Terraform creates the
      parameter, so after a rebuild, run the deploy job before anything starts.
    solution: answers/release-and-plan.sh
    rejects:
      - { answer: answers/trust-the-state.sh, by: rebuilt }

recap:
  text: |
    Drift has three cures, and you choose for each argument. If the change was a mistake, apply. If it was
    right, write it into the code. If something else will keep changing it, give that argument away, and leave
    a comment that names its owner.

    Drift is easiest to explain while it is fresh. Run a plan on a schedule, and alert when it is not empty.
    After an urgent change in the console, make the same change in the code that day.
  commands:
    - { command: terraform plan -refresh-only, purpose: See how the cloud differs from the state }
    - { command: terraform plan -detailed-exitcode, purpose: Exit with 2 when the plan is not empty }
    - { command: aws ssm get-parameter-history --name NAME, purpose: See the values that a plan hides }
  concepts:
    - name: Drift
      text: A change to a managed object that Terraform did not make.
    - name: Refresh-only
      text: A run that compares the cloud with the state. Applying it updates the state, never the code or the cloud.
    - name: ignore_changes
      text: A list of arguments that count when an object is created, and are left alone in updates.

reading:
  - title: Manage resource drift
    url: https://developer.hashicorp.com/terraform/tutorials/state/resource-drift
  - title: The lifecycle meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle
  - { title: The terraform plan command, url: 'https://developer.hashicorp.com/terraform/cli/commands/plan' }
