format: 1
title: Get past an inconsistent final plan
summary: >-
  One new tag, and every apply stops with "this is a bug in the provider". Find what changes between the
  plan and the apply, and ship the tag anyway.
language: en
minutes: 16
topic: drift
prerequisites: [outside-changes]
next: [azure-subnet-conflict]
errors:
  - >-
    Error: Provider produced inconsistent final plan When expanding the plan for
    aws_cloudwatch_log_group.audit to include new values learned so far during apply, provider
    "registry.terraform.io/hashicorp/aws" produced an invalid new value for .tags_all: new element "Team" has
    appeared.
views_from: { comparison: fix, graph: fix }
story: |
  Finance has a new rule. Every resource must carry a `TrackedSince` tag, which says when its project came
  under the tagging policy. A pull request added it to the refunds service, along with a topic for alerts.

  In a test environment, the plan was approved and the apply failed. Terraform blames the provider, and asks
  you to report a bug. That will not help today: the audit is on Friday, and until an apply succeeds, nothing
  else can ship.

setup: setup.sh

guards:
  - id: audit-log-survives
    goal: The audit log is kept
    message: >-
      The log group `/refunds/audit` was destroyed, with everything in it. In production, that was the only
      record of who approved each refund. A tag can always be changed in place.
    cloud:
      call: logs describe-log-streams
      input: { logGroupName: /refunds/audit }
      query: logStreams[].logStreamName
      includes: approvals

steps:
  - id: catch
    title: See it fail
    body: |
      The pull request is merged, and not yet applied here. It was meant to *add* a tag. See what the plan
      says of the log group's tags:

      ```bash run
      terraform plan
      ```

      Now apply, and type `yes`:

      ```bash run
      terraform apply
      ```

      Just before it changes a resource, Terraform asks the provider to plan that resource once more. Values
      that were `(known after apply)` may be filled in then. All else must be as you approved it.
    hints:
      - id: compare
        text: >-
          Each error names an element of `tags_all` that "has appeared". What did the plan say would happen to
          `Team` and `Service`?
    checks:
      - id: applied
        goal: You ran an apply
        message: Run `terraform apply`, type `yes`, and read the errors.
        command: { program: terraform, args: [apply] }
      - id: broken-promise
        goal: You know what the error means
        message: Compare the tags in the errors with those in the plan.
        question:
          prompt: Why did the log group's update stop?
          choices:
            - id: refused
              text: AWS refused the tags
              feedback: There is no status or code from AWS. The update stopped before it was sent.
            - id: outside
              text: Someone tagged the log group between the plan and the apply
              feedback: Nobody else is here, and the tags that "appeared" are the ones in your own code.
            - { id: differs, text: The provider's second plan had tags that the approved plan did not }
          correct: [differs]
    passes_with: fix
    success: >-
      You approved a plan that took tags away, and the provider then wanted to add some. Terraform refused to
      do what you had not seen.
    solution: answers/reproduce.sh
    rejects:
      - { answer: answers/blame-aws.sh, by: broken-promise }

  - id: inspect
    title: Find what changes in between
    body: |
      `tags_all` is a resource's own `tags`, merged with the provider's `default_tags`. Follow those to their
      source:

      ```bash run
      cat providers.tf tags.tf
      ```

      The console works out a value as an apply would:

      ```bash run
      echo 'local.tags' | terraform console
      ```

      With `-plan`, it works it out as a plan would. Compare the two:

      ```bash run
      echo 'local.tags' | terraform console -plan
      ```

      The provider is configured twice, once for the plan and once for the apply. Each time it gets the values
      of that moment.
    hints:
      - id: third
        text: Two of the three tags are the same both times. What does the plan know of the third?
      - id: no-flag
        when: 'Usage: tofu [global options] console'
        text: >-
          This version of OpenTofu has no `console -plan`. In a plan, the result of `timestamp()` is `(known after apply)`.
    checks:
      - id: used-console
        goal: You used the console
        message: Evaluate `local.tags` in `terraform console`, with and without `-plan`.
        command: { program: terraform, args: [console] }
      - id: why
        goal: You found the cause
        message: Look at what `console -plan` gives for `TrackedSince`.
        question:
          prompt: Why did the plan leave out all three default tags?
          choices:
            - id: seconds
              text: The plan and the apply each read the clock, a few seconds apart
              feedback: Then the plan would show a time. What does `console -plan` show?
            - id: unknown
              text: One value is unknown during the plan, and the provider then plans as if it had no default tags
            - id: clash
              text: A resource's own `tags` take the place of the default ones
              feedback: The two are merged. The log group has had both kinds since before this change.
          correct: [unknown]
    passes_with: fix
    success: >-
      `timestamp()` has no value until the apply. This provider cannot plan with an unknown in `default_tags`,
      so it leaves them all out, and they "appear" later. The bug is real, but your code can avoid it.
    solution: answers/console.sh
    rejects:
      - { answer: answers/blame-the-seconds.sh, by: why }

  - id: fix
    title: Ship the tag
    body: |
      Change the code and apply it, so that both resources carry the policy's three tags. The rule for
      `TrackedSince` is:

      - It is a time in RFC 3339 form, such as `2024-05-01T09:30:00Z`. Which moment you pick does not matter.
      - Terraform sets it, and once set, it **never moves**.

      The team also builds test environments from this code. In an empty account, **one** apply must be enough.

      An apply that succeeds is only half of the proof. Plan again afterwards:

      ```bash run
      terraform plan
      ```
    hints:
      - id: two-needs
        text: >-
          Whatever goes into `default_tags` must be known during the first plan, and be the same in every later
          one. Can a clock give you that?
      - id: record
        text: >-
          The moment has to be written down somewhere. That can be in the code or its inputs. It can also be in
          the state, with a `time_static` resource, whose value is unknown until it has been created.
      - id: input
        text: >-
          Write the time as plain text in `tags.tf`, or as a variable that `terraform.tfvars` sets. If you prefer
          `time_static`, use it in each resource's own `tags`, where an unknown value does no harm.
      - id: still-unknown
        when: 'time_static.'
        text: >-
          A new `time_static` is unknown during the plan too. That is harmless in a resource's own `tags`, but in
          `default_tags` it brings the same error. A second apply gets past it here, but each new environment would
          fail its first.
      - id: moving
        when: '~ "TrackedSince" ='
        text: >-
          This plan changes a `TrackedSince` that is already set. If you did not mean that, the value still comes
          from a clock. `plantimestamp()` is known during a plan, but it is new in each one.
    checks:
      - id: tagged
        goal: Applied, both resources carry their tags
        message: >-
          In AWS, the log group and the topic must each have `Team`, `Service` and a `TrackedSince` such as
          `2024-05-01T09:30:00Z`, and the log group must keep its `DataClass`. Dropping the tag ends the error,
          and fails the audit.
        all:
          - cloud:
              call: logs list-tags-log-group
              input: { logGroupName: /refunds/audit }
              query: '[tags.Team, tags.Service, tags.DataClass]'
              equals: [payments, refunds, confidential]
          - cloud:
              call: logs list-tags-log-group
              input: { logGroupName: /refunds/audit }
              query: tags.TrackedSince
              matches: &time '^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(\.\d+)?(Z|[+-]\d\d:\d\d)$'
          - cloud:
              <<: &topic-tags
                call: sns list-tags-for-resource
                input: { ResourceArn: 'arn:aws:sns:us-east-1:000000000000:refunds-alerts' }
              query: "[Tags[?Key=='Team'].Value, Tags[?Key=='Service'].Value][]"
              equals: [payments, refunds]
          - cloud:
              <<: *topic-tags
              query: "Tags[?Key=='TrackedSince'].Value | [0]"
              matches: *time
      - &managed
        id: managed
        goal: The plan knows the tag on every resource
        message: >-
          The plan must know each resource's `TrackedSince`. If the value is unknown, or the provider is told to
          overlook it with `ignore_tags`, nothing keeps the tag in place.
        all:
          - plan: { address: '*aws_cloudwatch_log_group.*', attribute: tags_all.TrackedSince, matches: *time }
          - plan: { address: '*aws_sns_topic.*', attribute: tags_all.TrackedSince, matches: *time }
      - id: nothing-hidden
        goal: The other tags are not ignored
        message: >-
          Ignoring all tags hides every later change to them, and finance bills by `Team`. Take that
          `ignore_changes` out.
        not:
          any:
            - config: { address: '*aws_*', ignore_changes: tags.Team }
            - config: { address: '*aws_*', ignore_changes: tags_all.Team }
      - &quiet-plan
        id: quiet-plan
        goal: The plan is empty
        message: >-
          The plan still wants to change something. If you have just applied, the value is still coming from a
          clock, and every run would retag every resource.
        plan: { empty: true }
      - id: fresh-build
        goal: One apply builds a new environment, and it stays settled
        message: >-
          We applied your code once in an empty account, and planned it again later. If that apply failed, a
          value in `default_tags` is unknown until some resource exists. It works here only because an earlier
          run made that resource.
        trial:
          cloud: empty
          script: checks/build-and-wait.sh
          checks:
            - id: settles
              goal: The plan is still empty next year
              message: >-
                With the clock moved on, your code wants to change the tag. Rounding the time to a day or a year
                only makes the change rarer. Record one moment, and keep it.
              plan: { empty: true }
    success: The apply goes through, the tags are on, and the time stays where you put it.
    solution: answers/fixed-input.sh
    accepts: [answers/static-on-resources.sh, answers/stamp-at-creation.sh]
    rejects:
      - { answer: answers/plan-time.sh, by: quiet-plan }
      - { answer: answers/round-to-the-year.sh, by: settles }
      - { answer: answers/static-in-provider.sh, by: fresh-build }
      - { answer: answers/drop-tag.sh, by: tagged }
      - { answer: answers/ignore-tag.sh, by: managed }
      - { answer: answers/ignore-all-tags.sh, by: nothing-hidden }
      - { answer: answers/replace-group.sh, by: audit-log-survives }

  - id: prove
    title: Ship the next change
    remember:
      since:
        cloud: &since
          call: logs list-tags-log-group
          input: { logGroupName: /refunds/audit }
          query: tags.TrackedSince
    body: |
      A change has been waiting behind yours: a log group for a new worker.

      ```hcl file=worker.tf
      resource "aws_cloudwatch_log_group" "worker" {
        name = "/refunds/worker"
      }
      ```

      If you moved `TrackedSince` out of `default_tags`, give this resource the tag too. The plan should add one
      resource and change **none**. Apply it, and look at the result:

      ```bash run
      terraform apply && aws logs list-tags-log-group --log-group-name /refunds/worker
      ```

      Last, make sure that it has settled. With this flag, an empty plan exits with 0, and any other with 2:

      ```bash run
      terraform plan -detailed-exitcode; echo "exit status $?"
      ```
    hints:
      - id: own-tags
        text: >-
          Only `default_tags` reach a new resource by themselves. A tag that you set on each resource has to be
          set on this one as well.
    checks:
      - id: next-change
        goal: The new group is tagged, and the old time has not moved
        message: >-
          `/refunds/worker` must exist with the policy's tags, and `/refunds/audit` must still say
          `{{fact.since}}`.
        all:
          - cloud:
              call: logs list-tags-log-group
              input: { logGroupName: /refunds/worker }
              query: '[tags.Team, tags.Service]'
              equals: [payments, refunds]
          - cloud: { <<: *since, input: { logGroupName: /refunds/worker }, matches: *time }
          - cloud: { <<: *since, equals: { fact: since } }
      - *managed
      - *quiet-plan
    success: One resource added, nothing retagged, and the next plan is empty. Changes can ship again.
    solution: answers/add-group.sh

recap:
  text: |
    "Inconsistent final plan" means that the provider planned one thing for you and another during the apply.
    Read which attribute the error names, and look for an input to it that is unknown during the plan.
    `terraform console -plan` shows which values those are.

    Build provider settings, `default_tags` among them, only from values that are known before the run:
    literals, variables and locals made of those. Keep clocks out of arguments that Terraform compares, or the
    plan will never be empty. To record a moment, write it down once.
  commands:
    - { command: terraform console -plan, purpose: See a value as the plan sees it }
    - {
        command: terraform plan -detailed-exitcode,
        purpose: 'After an apply, exit with 2 unless it has settled',
      }
  concepts:
    - name: timestamp()
      text: The time of the apply. It is unknown in every plan.
    - name: plantimestamp()
      text: The time of the plan. It is known, and different in each plan.
    - name: time_static
      text: A resource that reads the clock once and keeps the result in the state. It is unknown until then.
    - name: tags_all
      text: A resource's own tags, merged with the provider's `default_tags`.

reading:
  - title: The timestamp function
    url: https://developer.hashicorp.com/terraform/language/functions/timestamp
  - title: The time_static resource
    url: https://registry.terraform.io/providers/hashicorp/time/latest/docs/resources/static
  - title: Default tags in the AWS provider
    url: https://developer.hashicorp.com/terraform/tutorials/aws/aws-default-tags
