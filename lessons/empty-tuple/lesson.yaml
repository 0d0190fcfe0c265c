# yaml-language-server: $schema=../../docs/lesson.schema.json
format: 1
title: The switch that was never off
summary: >-
  Someone turns a feature off for the first time, and the plan fails on an empty tuple. Make the switch
  work both ways, without disturbing the environment where it is on.
language: en
minutes: 14
topic: language
prerequisites: [read-the-error]
next: [conditional-types]
errors:
  - 'Error: Invalid index'
  - >-
    aws_sns_topic.pager is empty tuple. The given key does not identify an element in this collection
    value: the collection has no elements.
story: |
  Production and staging get their alarm topics from one small module. It has a switch, `paging`, which
  decides whether urgent alarms reach the on-call phone. It has been on in both since the day it was
  written.

  This week staging has woken the on-call engineer three nights running. So the team took staging off
  the list of paged environments: a change of one line. Now the plan fails, and unless it is applied
  today the phone will ring again tonight. Production must go on paging throughout.

setup: setup.sh
remember:
  subscription:
    state: { address: module.production.aws_sns_topic_subscription.on_call, attribute: id }
  pager:
    state: { address: module.production.aws_sns_topic.pager, attribute: arn }

guards:
  - id: production-pages
    goal: Production goes on paging
    message: >-
      The on-call phone's subscription to production's pager was destroyed. Until another exists, urgent
      alarms reach nobody, and SNS does not keep them for later. The module is shared: what you change for
      staging, you change for production.
    cloud:
      call: sns list-subscriptions-by-topic
      input: { TopicArn: { fact: pager } }
      query: Subscriptions[].SubscriptionArn
      includes: { fact: subscription }

steps:
  - id: catch
    title: Read the errors
    body: |
      The project is initialised, and was last applied before the change. Plan:

      ```bash run
      terraform plan
      ```

      Terraform plans what it can, and then stops with two errors. Under each source line, it adds the value
      that it found: `aws_sns_topic.pager is empty tuple`. A **tuple** is a sequence, like a list, and this
      one has nothing in it.

      Both locations are in `modules/alerts`. That module is called twice, and the errors do not say which
      call failed. Work it out from the partial plan, and from what each call is given:

      ```bash run
      cat main.tf terraform.tfvars
      ```
    hints:
      - id: which-is-off
        text: '`contains` is true when the set holds that name. For which call is `paging` false?'
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read both errors.
        command: { program: terraform, args: [plan] }
      - id: caller
        goal: You found the call that fails
        message: Compare the two `paging` arguments with `terraform.tfvars`.
        question:
          prompt: In which call of the module is the tuple empty?
          choices:
            - id: production
              text: '`module.production`'
              feedback: Production is still in `paged_environments`, so it has its topic.
            - { id: staging, text: '`module.staging`' }
            - id: both
              text: Both, since there are two errors
              feedback: The two errors name different lines. They are two places in one call.
          correct: [staging]
    passes_with: fix
    success: The same lines work for production and fail for staging, so the fault depends on a value.
    solution: answers/read-errors.sh
    rejects:
      - { answer: answers/blame-production.sh, by: caller }

  - id: cause
    title: See what count makes
    body: |
      ```bash run
      cat modules/alerts/main.tf
      ```

      A resource with `count` is not one object. It is a tuple of objects: here one when the switch is on,
      and none when it is off.

      `terraform console` works out expressions and changes nothing. It sees only the root module, so use a
      small stand-in for the topic. This is the switch turned on:

      ```bash run
      echo 'type([{ arn = "a" }])' | terraform console
      ```

      ```bash run
      echo '[{ arn = "a" }][0].arn' | terraform console
      ```

      And this is the switch turned off. You should recognise the result:

      ```bash run
      echo '[][0].arn' | terraform console
      ```

      `[0]` asks for the first element. `[*]`, the **splat**, asks for every element that there is. Try it
      both ways:

      ```bash run
      echo '[{ arn = "a" }][*].arn' | terraform console
      ```

      ```bash run
      echo '[][*].arn' | terraform console
      ```
    hints:
      - id: last-command
        text: Run the last command. Square brackets with nothing between them are an empty tuple.
    checks:
      - id: consulted
        goal: You used the console
        message: Try the expressions in `terraform console`.
        command: { program: terraform, args: [console] }
      - id: splat
        goal: You know what a splat gives
        message: Run the last command, and look at what it prints.
        question:
          prompt: With the switch off, what would `aws_sns_topic.pager[*].arn` give?
          choices:
            - id: error
              text: The same error
              feedback: Only `[0]` insists that an element exists. Run the last command.
            - id: nothing
              text: '`null`'
              feedback: '`null` is the absence of a value. A splat gives a sequence, even with nothing to put in it.'
            - { id: empty, text: An empty sequence }
          correct: [empty]
    passes_with: fix
    success: >-
      The topic is optional, but two places assume that it exists. Each must say what happens when it does
      not.
    solution: answers/try-tuples.sh
    rejects:
      - { answer: answers/splat-is-null.sh, by: splat }

  - id: fix
    title: Make the switch work both ways
    body: |
      Mend the module, so that `paging` works for any environment:

      | `paging` | Pager topic and subscription | The output `pager_arn` |
      | -------- | ---------------------------- | ---------------------- |
      | `true`   | Both exist                   | The topic's ARN        |
      | `false`  | Neither exists               | `null`                 |

      The two errors look alike, but they need different cures. Of each place, ask: *with no topic, should
      this have another value, or should it not exist at all?*

      ```bash run
      terraform plan
      ```

      The plan should destroy two things in staging, and **nothing in production**. A line that says "has
      moved to" is harmless. When it is right, apply:

      ```bash run
      terraform apply
      ```
    hints:
      - id: subscription
        text: A subscription to no topic makes no sense. How does the topic itself manage not to exist?
      - id: output
        text: >-
          The output must always exist, so it needs a value for both cases. A conditional can choose one.
          Or try `one(["a"])` and `one([])` in the console, and think of the splat.
      - id: nearly
        text: >-
          Give the subscription the same `count` as the topic. Its `[0]` is then safe, since it is read only
          when the topic exists. In the output, put `one(...)` round a splat of the topic's ARNs.
      - id: null-topic
        when: The argument "topic_arn" is required
        text: >-
          `null` suits the output, but for an argument it means "not set", and a subscription must have a
          topic. With no topic, there should be no subscription.
      - id: no-index
        when: Missing resource instance key
        text: With `count`, the resource is a tuple even when it has one element. It has no `.arn` of its own.
      - id: production-too
        when: module.production.aws_sns_topic_subscription.on_call will be destroyed
        text: >-
          Do not apply this plan: it unsubscribes the phone from production. Terraform follows an object to
          `[0]` when you add `count`. Any other new address needs a `moved` block.
    checks:
      - id: plans
        goal: Terraform can plan
        message: '`terraform plan` still fails. There were two places to mend: see which one it names now.'
        diagnostics: { command: plan }
      - id: production-untouched
        goal: Production keeps its topic and its subscription
        message: >-
          Do not apply: production's subscription would be destroyed, or is no longer managed. Only staging's
          topic and subscription should go. Terraform follows an object to `[0]` when you add `count`, but
          any other new address needs a `moved` block.
        all:
          - state: { id: { fact: subscription }, is: present }
          - any:
              - plan: { counts: { destroy: 0 } }
              - plan: { counts: { destroy: 1 } }
              - plan: { counts: { destroy: 2 } }
      - id: output-right
        goal: The output has production's ARN, and `null` for staging
        message: >-
          The monitoring project reads `pagers`. It needs production's ARN, and `null` for staging. It would
          take an empty string or a list for an address, and a missing output would stop its plan.
        plan: { output: pagers, equals: { production: { fact: pager }, staging: null } }
      - id: follows-switch
        goal: The module follows the switch, in any environment
        message: >-
          We planned with nobody paged, and with both. Each pager should follow its switch, subscription and
          ARN too. Decide by the switch or by the topic, not by the environment's name, and take the ARN from
          the topic itself.
        all:
          - diagnostics: { command: plan, vars: &nobody { paged_environments: [] } }
          - plan: { output: pagers, equals: { production: null, staging: null }, vars: *nobody }
          - not: { plan: { address: '*aws_sns_topic_subscription.*', vars: *nobody } }
          - plan:
              address: '*staging*aws_sns_topic_subscription.*'
              vars: { paged_environments: [production, staging] }
          - config: { address: output.pagers, refers_to: '*aws_sns_topic.*' }
      - id: staging-silent
        goal: The fix is applied, and staging's pager is gone
        message: >-
          `staging-pager` must be gone from AWS, or the phone rings again tonight. Both `notices` topics stay.
          Keep staging out of `paged_environments`, and apply once the plan leaves production alone.
        cloud:
          call: sns list-topics
          query: sort(Topics[].TopicArn)
          equals:
            - arn:aws:sns:us-east-1:000000000000:production-notices
            - arn:aws:sns:us-east-1:000000000000:production-pager
            - arn:aws:sns:us-east-1:000000000000:staging-notices
      - &quiet-plan
        id: quiet-plan
        goal: Nothing is left to apply
        message: The plan still has something to do. Read it before you apply it.
        plan: { empty: true }
    success: Staging is silent, and production's subscription is the one that it always had.
    solution: answers/count-and-one.sh
    accepts: [answers/for-each-and-conditional.sh]
    rejects:
      - { answer: answers/page-staging-again.sh, by: staging-silent }
      - { answer: answers/delete-subscription.sh, by: production-pages }
      - { answer: answers/unmoved-for-each.sh, by: production-untouched }
      - { answer: answers/paste-the-arn.sh, by: follows-switch }
      - { answer: answers/only-production.sh, by: follows-switch }

  - id: prove
    title: Try the other position
    body: |
      See what the monitoring project will read:

      ```bash run
      terraform output pagers
      ```

      This fault lay hidden because the switch had only ever been tried one way. Do not leave the opposite
      trap behind. `-var` overrides a value for one command, so plan with staging paged again, and **do not
      apply**:

      ```bash run
      terraform plan -var 'paged_environments=["production", "staging"]'
      ```

      Read what it would add, and what becomes of the output.
    hints:
      - id: quotes
        text: Keep the single quotes, so that the shell leaves the double ones for Terraform.
    checks:
      - id: rehearsed
        goal: You planned with another value
        message: Run the plan with `-var` and another value for `paged_environments`.
        command: { program: terraform, args: [plan, '-var=paged_environments=*'] }
      - id: switches-on
        goal: Paging can be switched on again
        message: >-
          With both environments paged, the plan must add staging's topic and subscription, and destroy
          nothing.
        plan: { vars: { paged_environments: [production, staging] }, counts: { add: 2, destroy: 0 } }
      - id: staging-arn
        goal: You read that plan
        message: Look under `Changes to Outputs`, at the end of the plan.
        question:
          prompt: In that plan, what is the new value of `pagers.staging`?
          choices:
            - id: empty
              text: Still nothing, since the topic does not exist yet
              feedback: The plan has an instance at `[0]`, though its ARN is not known yet.
            - id: production
              text: Production's ARN
              feedback: Each call of the module has its own topic.
            - { id: unknown, text: A value that is known after apply }
          correct: [unknown]
      - *quiet-plan
    success: The switch now works in both positions.
    solution: answers/plan-both-ways.sh
    rejects:
      - { answer: answers/expect-no-arn.sh, by: staging-arn }
      - { answer: answers/wire-it-off.sh, by: switches-on }

recap:
  text: |
    `count` turns a resource into a tuple, and `[0]` claims that the tuple is not empty. When you make a
    resource optional, visit everything that refers to it. A resource that needs it takes the same `count`.
    A value that can do without it takes `one(TYPE.NAME[*].ATTRIBUTE)`, or a conditional on the same switch.

    `try(TYPE.NAME[0].ATTRIBUTE, null)` works too, but it can also hide mistakes that you did not expect.
    Whichever you use, plan with every switch in both positions before you merge.
  commands:
    - { command: "echo 'one([])' | terraform console", purpose: Try an expression on an empty tuple }
    - {
        command: "grep -rn '\\[0\\]' --include='*.tf' .",
        purpose: Find the places that assume a first element,
      }
    - { command: terraform plan -var NAME=VALUE, purpose: Try a switch in its other position }
  concepts:
    - name: Tuple
      text: A sequence of values. A resource with `count` is a tuple of its instances, and may be empty.
    - name: Splat
      text: '`[*]` takes an attribute from every element, and gives an empty sequence if there are none.'
    - name: one
      text: A function that gives the only element of a sequence, or `null` if it is empty. Two are an error.

reading:
  - title: The count meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/count
  - title: The one function
    url: https://developer.hashicorp.com/terraform/language/functions/one
  - title: Splat expressions
    url: https://developer.hashicorp.com/terraform/language/expressions/splat
