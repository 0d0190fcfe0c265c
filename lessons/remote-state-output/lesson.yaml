format: 1
title: Find the output that another state will not give
summary: >-
  One project reads an output of another. The output is there in the code, spelt correctly, and Terraform
  says that it does not exist.
language: en
minutes: 14
topic: backends
prerequisites: [backend-changed]
next: [capstone-launch]
errors:
  - 'Error: Unsupported attribute'
  - 'data.terraform_remote_state.platform.outputs is object with 1 attribute "app_log_group"'
story: |
  The new checkout service may not take a card payment until it records each one in the company's audit
  log. That log belongs to the platform project, which has a state of its own.

  Checkout's author searched the platform's code, found an output called `audit_log_group`, and used it.
  The review passed. Launch is this afternoon, and the first plan has failed. You may change and apply both
  projects, but other services rely on the platform as it is.

setup: setup.sh
remember:
  app:
    state: { dir: platform, address: module.logging.aws_cloudwatch_log_group.app, attribute: id }
  audit:
    state: { dir: platform, address: module.logging.aws_cloudwatch_log_group.audit, attribute: id }

guards:
  - id: audit-survives
    goal: The audit log survives
    message: >-
      The audit log `{{fact.audit}}` was destroyed, with what other services had recorded in it. A log group
      cannot be renamed: a new name means a new, empty group.
    cloud:
      call: logs get-log-events
      input: { logGroupName: { fact: audit }, logStreamName: accounts }
      query: events[].message
      includes: account 88 closed

steps:
  - id: catch
    title: See what checkout sees
    body: |
      There are two projects, `platform` and `checkout`. Both are initialised, and the platform is applied.
      Plan the other:

      ```bash run
      cd ~/tf-garden/checkout && terraform plan
      ```

      Under the line of code, the error describes the value that Terraform really had. That tells you whether
      it found the platform's state at all.
    hints:
      - id: value
        text: Read the line that begins `data.terraform_remote_state.platform.outputs is`.
    checks:
      - id: offered
        goal: You read what the remote state offers
        message: Plan in `checkout`, and look for the words `is object with` in the error.
        question:
          prompt: The remote state does offer one output. What is it called?
          correct: [app_log_group]
    passes_with: fix
    success: So the bucket and key are right, and the state can be read. One output is missing from it.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/name-the-missing-one.sh, by: offered }

  - id: inspect
    title: Follow the output
    body: |
      Repeat the author's search, and look at the paths:

      ```bash run
      cd ~/tf-garden && grep -rn --include='*.tf' audit_log_group .
      ```

      `terraform_remote_state` never reads that code. It reads what the platform's last apply stored. Ask
      the platform what that is:

      ```bash run
      cd ~/tf-garden/platform && terraform output && terraform state list
      ```
    hints:
      - id: working-one
        text: Search for `app_log_group` in the same way. How many times is that one declared, and where?
    checks:
      - id: why
        goal: You found why it is missing
        message: Compare where the two outputs are declared.
        question:
          prompt: Why can checkout not see `audit_log_group`?
          choices:
            - id: not-built
              text: The audit log group has not been created yet
              feedback: '`terraform state list` shows it. The group is there, and only its output is not.'
            - id: sensitive
              text: The output is sensitive, so it is hidden
              feedback: It is not marked so, and `terraform output` would still list its name.
            - { id: child, text: Only a child module declares it }
            - id: cached
              text: Checkout has an old copy of the platform's state
              feedback: The data source reads the state afresh in each plan, and the platform itself lists one output.
          correct: [child]
    passes_with: fix
    success: A module's outputs go to its caller and no further. A state stores only those of the root module.
    solution: answers/trace.sh
    rejects:
      - { answer: answers/blame-a-cache.sh, by: why }

  - id: fix
    title: Connect the two projects
    body: |
      Get `checkout` to plan its stream in the platform's audit log group.

      - The group's name is generated, and differs in each environment. Checkout must follow it with no edit.
      - The platform stays the group's only owner, and keeps what it offers to other services.
      - If you change the platform, apply that change. Checkout does not have to be applied yet.
    hints:
      - id: route
        text: Follow `app_log_group` from its resource to checkout. Which link does the audit group lack?
      - id: export
        text: >-
          Add an output to `platform/outputs.tf` that passes on the module's. Then apply the platform: the
          plan should change outputs only.
      - id: not-stored
        when: You can apply this plan to save these new output values
        text: >-
          A plan stores nothing. Checkout sees a new output only once the platform has been applied, even
          though no resource changes.
      - id: replacement
        when: forces replacement
        text: Do not apply this plan. It would destroy a log group and all that is in it.
    checks:
      - id: platform-steady
        goal: The platform is applied, and offers all that it did
        message: >-
          The platform must have an empty plan, both its log groups, and the same `app_log_group`, which
          other services read. If you added an output, apply it: checkout reads the state, not the code.
        all:
          - state: { dir: platform, output: app_log_group, equals: { fact: app } }
          - state: { dir: platform, id: { fact: audit }, is: present }
          - plan: { dir: platform, empty: true }
      - &right-group
        id: right-group
        goal: Checkout plans its stream in the audit log group
        message: >-
          Checkout must plan a stream in `{{fact.audit}}`. Any other group would end the error too, but the
          auditors would never see a payment.
        plan:
          dir: checkout
          address: '*aws_cloudwatch_log_stream.*'
          attribute: log_group_name
          equals: { fact: audit }
      - &one-owner
        id: one-owner
        goal: Checkout manages no log group of its own
        message: >-
          Checkout would manage a log group. With two owners, each project undoes the other's changes, and
          destroying checkout deletes everyone's audit log. Read the name, and leave the group to the platform.
        not: { plan: { dir: checkout, address: '*aws_cloudwatch_log_group.*' } }
      - id: follows
        goal: Checkout follows the group when its name changes
        message: >-
          In a throwaway copy, we gave the platform a new audit log group and applied it. Checkout did not
          follow.
        trial:
          cloud: copy
          script: checks/new-audit-group.sh
          remember:
            new_audit:
              cloud:
                call: logs describe-log-groups
                input: { logGroupNamePrefix: /platform/audit }
                query: logGroups[0].logGroupName
          checks:
            - id: new-name
              goal: Checkout plans its stream in the new group
              message: >-
                In a throwaway copy, the platform got a new audit log group, and checkout kept the old
                name. A pasted name is right only here and now, whether it is in the stream, in `defaults`,
                in `try` or in an output.
              all:
                - plan:
                    dir: checkout
                    address: '*aws_cloudwatch_log_stream.*'
                    attribute: log_group_name
                    equals: { fact: new_audit }
                - not:
                    plan:
                      dir: checkout
                      address: '*aws_cloudwatch_log_stream.*'
                      attribute: log_group_name
                      equals: { fact: audit }
    success: Checkout finds the audit log group, whatever it is called, and the platform still owns it.
    solution: answers/export.sh
    accepts: [answers/look-it-up.sh]
    rejects:
      - { answer: answers/export-with-fallback.sh, by: nothing-is-hidden }
      - { answer: answers/export-without-apply.sh, by: platform-steady }
      - { answer: answers/use-the-other-output.sh, by: right-group }
      - { answer: answers/default-value.sh, by: new-name }
      - { answer: answers/manage-it-twice.sh, by: one-owner }
      - { answer: answers/fixed-name.sh, by: audit-survives }

  - id: launch
    title: Launch
    body: |
      The project that provides a value goes first, and the one that reads it goes second. Terraform does not
      know that order across two states, so you keep it.

      Check that the plan adds one stream, to `{{fact.audit}}`, and type `yes`:

      ```bash run
      cd ~/tf-garden/checkout && terraform apply
      ```
    hints:
      - id: folder
        text: Apply in `checkout`. An apply in `platform` has nothing left to do.
    checks:
      - id: stream-live
        goal: Checkout is applied, and its stream is in the audit log group
        message: Apply `checkout`, so that it creates and manages the stream `checkout-payments`.
        all:
          - cloud:
              call: logs describe-log-streams
              input: { logGroupName: { fact: audit } }
              query: logStreams[].logStreamName
              includes: checkout-payments
          - plan: { dir: checkout, empty: true }
      - *right-group
      - *one-owner
    success: Payments have a place in the audit log, and checkout can launch.
    solution: answers/apply.sh

recap:
  text: |
    `terraform_remote_state` gives the outputs of the other project's **root module**, as of its **last
    apply**. When one is missing, run `terraform output` in that project. Then pass the value up from its
    module, apply there, and only then plan the reader.

    Treat root outputs as a public interface. Add one before anyone reads it, and remove one only when
    nobody does: the project that owns it gets no warning. Do not cover a gap with `defaults` or `try`.

    Reading outputs this way needs access to the whole state, secrets included. Between teams, it is often
    better to look the object up with one of the provider's data sources, or to publish the value somewhere
    such as a parameter store.
  commands:
    - { command: terraform output, purpose: See what other projects can read from this state }
    - {
        command: terraform -chdir=platform apply,
        purpose: "Store a new output, from outside the project's folder",
      }
  concepts:
    - name: Root output
      text: An output of the folder in which Terraform runs. It is saved in the state by an apply.
    - name: Module output
      text: A value that a child module gives to its caller. Other states cannot see it.

reading:
  - {
      title: The terraform_remote_state data source,
      url: 'https://developer.hashicorp.com/terraform/language/state/remote-state-data',
    }
  - { title: Output values, url: 'https://developer.hashicorp.com/terraform/language/values/outputs' }
