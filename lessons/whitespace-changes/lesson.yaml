format: 1
title: Chase a phantom whitespace diff
summary: >-
  An imported schedule shows "whitespace changes" in every plan, and no whitespace differs. Find the
  bytes that do, and make the code match what is live.
language: en
minutes: 15
topic: drift
prerequisites: [tainted-resource]
next: [outside-changes, azure-subnet-conflict]
errors:
  - '~ input = jsonencode( # whitespace changes'
views_from: { comparison: live }
story: |
  The nightly report runs from an EventBridge schedule that someone made by hand. You are bringing it
  under Terraform: the code is written and the import went through.

  But your team runs state migrations with tfmigrate, which accepts one only if the plan afterwards is
  empty, and this plan never is. It wants to update the schedule, and all that it shows is a comment,
  `# whitespace changes`. A colleague says to apply it and move on. You would like to know first what
  you would be changing.

setup: setup.sh
remember:
  created:
    cloud: { call: scheduler get-schedule, input: { Name: nightly }, query: CreationDate }
  settings:
    cloud: &settings
      call: scheduler get-schedule
      input: { Name: nightly }
      query: '{state: State, at: ScheduleExpression, zone: ScheduleExpressionTimezone, target: Target.Arn}'

guards:
  - id: schedule-survives
    goal: The schedule stays up
    message: >-
      The original schedule was deleted. In production, a run that fell into the gap would be lost, and
      an import is meant to change nothing at all.
    cloud:
      call: scheduler get-schedule
      input: { Name: nightly }
      query: CreationDate
      equals: { fact: created }
  - id: schedule-unchanged
    goal: It still runs the same job at the same time
    message: >-
      The live schedule has been switched off, moved or pointed elsewhere. In production, the report would
      no longer come when people expect it.
    cloud:
      <<: *settings
      equals: { fact: settings }
  - id: live-value-kept
    goal: The live value does not change
    message: >-
      The schedule no longer sends what it always has. The scheduler looks for its
      placeholder as plain text, so in production tonight's report could be handed the placeholder's
      name instead of a time, and no plan would warn you.
    cloud:
      call: scheduler get-schedule
      input: { Name: nightly }
      query: Target.Input
      equals: &live '{"scheduled_time":"<aws.scheduler.scheduled-time>"}'

steps:
  - id: catch
    title: Meet the phantom
    body: |
      The schedule is `module.reports.aws_scheduler_schedule.nightly`, in `modules/reports/main.tf`.
      Plan, and **do not apply**:

      ```bash run
      terraform plan
      ```

      Terraform compares `input` as a string, byte for byte. But when it *prints* a change and both sides
      are JSON, it decodes them and shows you the difference between the decoded values. If there is none
      to show, it adds that comment.
    hints:
      - id: decoded
        text: The `~` says that the strings differ. No line inside the braces has a `~`, `+` or `-` of its own.
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and look at `input`.
        command: { program: terraform, args: [plan] }
      - id: label
        goal: You know what the comment means
        message: Read how Terraform prints a change between two JSON strings.
        question:
          prompt: What does `# whitespace changes` really tell you?
          choices:
            - id: spaces
              text: The two strings differ in spaces or line breaks
              feedback: That is Terraform's guess. It only knows that they differ, yet decode to the same JSON.
            - { id: same-json, text: 'The two strings differ somehow, but decode to the same JSON' }
            - id: nothing
              text: The two strings are equal, and applying sends nothing
              feedback: Equal strings make no diff. An apply would send the code's string to AWS.
          correct: [same-json]
    passes_with: fix
    success: Two different strings, one JSON value. The plan will not show you more, so look at each side yourself.
    solution: answers/read-plan.sh
    rejects:
      - { answer: answers/trust-the-label.sh, by: label }

  - id: console
    title: See what the code makes
    body: |
      `terraform console` evaluates any expression. Give it the one from the module:

      ```bash run
      echo 'jsonencode({ scheduled_time = "<aws.scheduler.scheduled-time>" })' | terraform console
      ```

      The console prints a string as you would write it in HCL, so it puts a backslash before each quote
      and each backslash. Look past those, at where the angle brackets were.

      :::aside[The console on its own]
      Run `terraform console` with no pipe to try several expressions. It holds the state's lock while
      it is open, so leave with `exit` when you are done.
      :::
    hints:
      - id: before-aws
        text: Look between the quote and `aws.scheduler`. It is a backslash, a `u` and four hex digits.
    checks:
      - id: used-console
        goal: You used the console
        message: Evaluate the expression in `terraform console`.
        command: { program: terraform, args: [console] }
      - id: escape
        goal: You spotted the escape
        message: Copy the characters that stand just before `aws.scheduler` in the console's answer.
        question:
          prompt: What does `jsonencode` write in place of `<`?
          correct: ['\u003c', '\\u003c', u003c, 003c]
    passes_with: fix
    success: '`jsonencode` escapes `<`, `>` and `&`. A JSON parser sees no difference, but a string comparison does.'
    solution: answers/console.sh
    rejects:
      - { answer: answers/guess-entity.sh, by: escape }

  - id: live
    title: See what is live
    body: |
      Now the other side. Ask AWS for the schedule:

      ```bash run
      aws scheduler get-schedule --name nightly
      ```

      There the input is a JSON string inside more JSON. For the bare bytes, pick it out and print it as
      text. `cat -A` marks the end of each line with `$`, so stray spaces cannot hide:

      ```bash run
      aws scheduler get-schedule --name nightly --query Target.Input --output text | cat -A
      ```

      `<aws.scheduler.scheduled-time>` is a placeholder. At each run, the scheduler replaces that text
      with the time.

      Now that you have seen each side, open **Code, state, cloud**, above the terminal. It sets the strings
      side by side and marks the characters that differ.
    hints:
      - id: works
        text: One of the two strings is known to work in production.
    checks:
      - id: asked-aws
        goal: You read the live schedule
        message: Run `aws scheduler get-schedule --name nightly`.
        command: { program: aws, args: [scheduler, get-schedule, --name=nightly] }
      - id: right-side
        goal: You chose which side to change
        message: Think of which string is known to work.
        question:
          prompt: The two sides must become equal. Which string should win?
          choices:
            - id: code
              text: The code's, since the code is the source of truth
              feedback: Not during an import. The live string works, and the escaped one has never been tried.
            - { id: live, text: 'The live one, since it is known to work' }
          correct: [live]
    passes_with: fix
    success: Compact JSON, real angle brackets, and no line break at the end. Those are the bytes to make.
    solution: answers/get-schedule.sh
    rejects:
      - { answer: answers/side-with-code.sh, by: right-side }

  - id: fix
    title: Make the code say those bytes
    body: |
      Edit `input` in `modules/reports/main.tf` until the plan is empty. The live schedule must not
      change, and Terraform must go on managing its input. Use **Editor**, or nano, where Ctrl+S saves and
      Ctrl+X leaves:

      ```bash run
      nano modules/reports/main.tf
      ```

      Try candidates in `terraform console`, then plan:

      ```bash run
      terraform plan
      ```

      :::aside[Seeing both raw strings]
      A plan's JSON form hides nothing:

      ```bash run
      terraform plan -out=/tmp/plan >/dev/null && terraform show -json /tmp/plan | jq '.resource_changes[].change | .before.target[0].input, .after.target[0].input'
      ```
      :::
    hints:
      - id: no-option
        text: >-
          `jsonencode` cannot be told not to escape. Either write the string without it, or undo the
          escapes afterwards.
      - id: heredoc
        text: >-
          A heredoc looks right, and still leaves the diff: it always ends with a line break, and keeps
          any layout that you give it. That one really is whitespace. Keep the JSON on one line, and wrap the
          heredoc in `chomp()`, with the closing `)` on a line of its own after the end marker.
      - id: not-the-cloud
        text: >-
          Editing the live value to match the code, by hand or with an apply, also empties the plan. It
          does so by changing production to a string that nobody has tested.
      - id: literal
        text: >-
          A plain string will do, with each inner quote written as `\"`. Or put two `replace` calls around
          `jsonencode`, which turn `"\\u003c"` and `"\\u003e"` back into brackets.
      - id: bare-object
        when: string required
        text: >-
          Dropping `jsonencode` leaves an object, and `input` takes a string. Terraform does not turn one
          into the other by itself.
    checks:
      - id: same-bytes
        goal: The code makes the live bytes
        message: >-
          The schedule's `input` must come out as exactly the live string. Mind the escapes, the spaces,
          and a line break at the end.
        all:
          - plan: { address: '*aws_scheduler_schedule.*', attribute: 'target[0].input', equals: *live }
          # An ignored argument is planned as the live value, whatever the code makes.
          - not: { config: { address: '*aws_scheduler_schedule.*', ignore_changes: target.input } }
      - id: nothing-hidden
        goal: The input is still managed
        message: >-
          `ignore_changes` hides the diff and keeps the fault. A new environment built from this code would
          get the escaped string, and real changes to the input would never be applied.
        not:
          config: { address: '*aws_scheduler_schedule.*', ignore_changes: target.input }
      - id: quiet-plan
        goal: The plan is empty
        message: The plan still wants to change something.
        plan: { empty: true }
    success: The plan is empty, and the schedule sends what it always has. The migration can go through.
    solution: answers/literal.sh
    accepts: [answers/replace-escapes.sh, answers/trimmed-heredoc.sh]
    rejects:
      - { answer: answers/heredoc.sh, by: same-bytes }
      - { answer: answers/ignore-changes.sh, by: same-bytes }
      - { answer: answers/ignore-changes.sh, by: nothing-hidden }
      - { answer: answers/apply.sh, by: live-value-kept }
      - { answer: answers/recreate.sh, by: schedule-survives }
      - { answer: answers/forget.sh, by: same-bytes }

recap:
  text: |
    `# whitespace changes` means only that two different strings decode to the same JSON. The difference
    may be escapes or the order of keys. Look at the raw bytes on both sides before you apply, and after an
    import, change the code to match what is live.
  commands:
    - { command: terraform console, purpose: See what an expression really gives }
    - { command: aws scheduler get-schedule --name nightly, purpose: Read the live value without Terraform }
    - { command: terraform show -json PLAN, purpose: "See a plan's raw values, before and after" }
  concepts:
    - name: Escaping
      text: '`jsonencode` writes `<`, `>` and `&` as `\u003c`, `\u003e` and `\u0026`.'
    - name: Normalised arguments
      text: >-
        A provider compares some arguments, such as IAM policies, by their meaning. Others, like this
        one, are plain strings to it.

reading:
  - {
      title: The jsonencode function,
      url: 'https://developer.hashicorp.com/terraform/language/functions/jsonencode',
    }
  - title: Context attributes in EventBridge Scheduler
    url: https://docs.aws.amazon.com/scheduler/latest/UserGuide/managing-schedule-context-attributes.html
