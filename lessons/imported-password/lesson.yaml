format: 1
title: Keep the password you just imported
summary: >-
  The import succeeded, and the very next plan wants to throw the password away. Keep it, without
  weakening the rules for the next one.
language: en
minutes: 14
topic: state
prerequisites: [already-exists]
next: [prevent-destroy]
errors:
  - '# random_password.db must be replaced'
  - '~ special = true -> false # forces replacement'
views_from: { comparison: inspect }
story: |
  The billing service reads its database password from a parameter. The database belongs to another team,
  who set the same password on their side by hand. Changing it takes both teams and a maintenance window.

  You are moving billing into Terraform, so that future passwords are generated there. Yesterday the present
  password was imported into a `random_password`, precisely so that it would not change. Terraform said
  "Import successful!" Today's plan should be empty.

setup: setup.sh
remember:
  password:
    state: { address: random_password.db, attribute: result }

guards:
  - id: password-survives
    goal: The parameter keeps the password that the database knows
    message: >-
      The parameter no longer holds the database's password. In production, nothing would fail at once.
      Then billing would restart, read the parameter, and be locked out.
    cloud:
      call: ssm get-parameter
      input: { Name: /billing/db-password, WithDecryption: true }
      query: "Parameter.Value == '{{fact.password}}'"
      equals: true

steps:
  - id: catch
    title: Read the plan
    body: |
      The project is initialised, and the import is done. Plan, and **do not apply**:

      ```bash run
      terraform plan
      ```

      Two resources would change. One is the cause, and the other only follows. The password itself is
      hidden, so nothing here looks as alarming as it is.
    hints:
      - id: marks
        text: Look for the lines that end in `# forces replacement`. There is more than one.
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read what it wants to do.
        command: { program: terraform, args: [plan] }
      - id: forced-by
        goal: You found what forces it
        message: Find the lines that end in `# forces replacement`.
        question:
          prompt: Why would Terraform draw a new password?
          choices:
            - id: length
              text: The imported password has the wrong length
              feedback: '`length` is not among the changes. The state and the code both say 32.'
            - id: parameter
              text: Someone changed the parameter in AWS
              feedback: The parameter changes only because it takes its value from the password.
            - { id: settings, text: The state and the code disagree on `special` and `min_numeric` }
          correct: [settings]
    passes_with: fix
    success: Two settings differ. A `random_password` answers that by drawing a new value, and the parameter follows.
    solution: answers/read-plan.sh
    rejects:
      - { answer: answers/blame-length.sh, by: forced-by }

  - id: inspect
    title: Test the state's claim
    body: |
      See what the state says about the password:

      ```bash run
      terraform state show random_password.db
      ```

      Does the password really break the rules in `main.tf`? The state holds it in plain text, so you can
      test it without printing it:

      ```bash run
      terraform state pull | jq '.resources[] | select(.type == "random_password").instances[0].attributes.result
        | {length: length, punctuation: test("[^A-Za-z0-9]"), digits: ([scan("[0-9]")] | length)}'
      ```

      An import is given one string, here the password itself. A provider for a cloud then asks an API for
      all the rest. Whom can the `random` provider ask?
    hints:
      - id: pattern
        text: >-
          In the state, every kind of character is `true` and every minimum is `0`. What would a block that
          set only `length` have?
    checks:
      - id: looked
        goal: You looked in the state
        message: Run `terraform state show random_password.db`.
        any:
          - command: { program: terraform, args: [state], without: [rm, mv, push] }
          - command: { program: terraform, args: [show] }
      - id: source
        goal: You found the cause
        message: Compare the settings in the state with what the password really contains.
        question:
          prompt: Where did the state's `special = true` and `min_numeric = 0` come from?
          choices:
            - id: measured
              text: The provider worked them out from the password
              feedback: The password has no punctuation, and enough digits. Only its length was measured.
            - id: code
              text: From the code, as it was at the time of the import
              feedback: The code has not changed. An import does not copy a block's arguments into the state.
            - { id: defaults, text: "They are the provider's defaults, which the import filled in" }
          correct: [defaults]
    passes_with: fix
    success: The password meets every rule. Only the record of how it was made is wrong.
    solution: answers/test-the-password.sh
    rejects:
      - { answer: answers/trust-the-state.sh, by: source }

  - id: fix
    title: Keep the password and the rules
    body: |
      Get to an empty plan, so that:

      - `random_password.db` and the parameter keep the present password, which appears nowhere in the code;
      - a change of `password_length` still draws a new password, and the parameter gets it;
      - that new password would have no punctuation, and at least four digits.

      ```bash run
      terraform plan
      ```
    hints:
      - id: when-it-matters
        text: >-
          The two settings matter only at the moment when a password is drawn. Can you tell Terraform to use
          them when it creates, but not to compare them afterwards?
      - id: lifecycle
        text: >-
          `ignore_changes`, in a `lifecycle` block, does that. It is often a way to hide a fault, but here
          you have shown that the difference means nothing. Keep it as narrow as you can.
      - id: both
        text: In `random_password.db`, add a `lifecycle` block with `ignore_changes = [special, min_numeric]`.
      - id: imported-again
        when: Successfully removed 1 resource
        text: >-
          Do not apply now: Terraform would draw a new password. Importing again records the same defaults,
          but it gets you back to where you began. The password is still in the parameter. Or rewind this step.
      - id: still-replaced
        when: random_password.db must be replaced
        text: Do not apply this plan. Deal with every line that ends in `# forces replacement` first.
    checks:
      - &same-password
        id: same-password
        goal: The `random_password` still holds the same password
        message: >-
          The state's `random_password` must hold the password that the database knows. If it is gone or
          was drawn anew, rewind this step. While the parameter is unchanged, you can also import its value again.
        state: { address: '*random_password.*', attribute: result, equals: { fact: password } }
      - &can-rotate
        id: can-rotate
        goal: A new length still draws and publishes a new password
        message: >-
          We planned with `password_length = 40`. That should replace the password and update the parameter.
          Ignoring everything, or cutting the parameter loose, makes a later change do nothing, with no warning.
        all:
          - plan: { vars: &longer { password_length: 40 }, address: '*random_password.*', action: replace }
          - plan: { vars: *longer, address: '*random_password.*', attribute: length, equals: 40 }
          - plan: { vars: *longer, address: '*aws_ssm_parameter.*', action: update }
          - config: { address: '*aws_ssm_parameter.*', attribute: value, refers_to: '*random_password.*' }
      - &rules-kept
        id: rules-kept
        goal: The next password follows the rules
        message: >-
          A plan with a new length must draw a password with `special = false` and a `min_numeric` of at least 4.
          If it draws none, mend that first. If the code has lost these rules, put them back: the import's
          defaults quieten today's plan, and break the connection URL at the next change.
        all:
          - plan: { vars: *longer, address: '*random_password.*', attribute: special, equals: false }
          - plan: { vars: *longer, address: '*random_password.*', attribute: min_numeric, greater_than: 3 }
      - &quiet-plan
        id: quiet-plan
        goal: The plan is empty
        message: The plan still wants to change something. Do not apply it while it replaces the password.
        plan: { empty: true }
    success: The plan is empty, billing can still log in, and the rules are ready for the next password.
    solution: answers/ignore-two.sh
    accepts: [answers/correct-the-state.sh]
    rejects:
      - { answer: answers/apply.sh, by: password-survives }
      - { answer: answers/ignore-all.sh, by: can-rotate }
      - { answer: answers/freeze-the-parameter.sh, by: can-rotate }
      - { answer: answers/shield-and-apply.sh, by: same-password }
      - { answer: answers/drop-the-rules.sh, by: rules-kept }
      - { answer: answers/paste.sh, by: same-password }
      - { answer: answers/import-block-left.sh, by: no-secret-leaks }
      - { answer: answers/plain-string.sh, by: nothing-else-changes }
      - { answer: answers/debug-output.sh, by: no-secret-leaks }

  - id: prove
    title: Rehearse the next change
    body: |
      One day both teams will change the password on purpose. Find out now what would happen then. This only
      plans, and leaves nothing behind:

      ```bash run
      terraform plan -replace=random_password.db
      ```

      Look at `special` and `min_numeric`. A setting that is not shown stays as the state has it.
    hints:
      - id: arrow
        text: The value to the right of an arrow is what the new password would be drawn with.
    checks:
      - id: rehearsed
        goal: You planned a replacement
        message: Run `terraform plan` with `-replace` and the password's address. Do not apply it.
        command: { program: terraform, args: [plan, '-replace=*random_password*'] }
      - id: next-password
        goal: You know how the next one is drawn
        message: Read the settings in that plan again.
        question:
          prompt: Which settings would the new password be drawn with?
          choices:
            - id: imported
              text: The defaults that the import recorded
              feedback: >-
                Those go with the old password. `ignore_changes` applies to an object that exists, and not to the
                one that replaces it.
            - { id: code, text: Those in the code }
            - id: none
              text: None, as the password can no longer be replaced
              feedback: The plan says that it `will be replaced, as requested`.
          correct: [code]
      - *same-password
      - *can-rotate
      - *rules-kept
      - *quiet-plan
    success: The password changes when you ask, by your rules, and not before.
    solution: answers/rehearse.sh
    rejects:
      - { answer: answers/expect-defaults.sh, by: next-password }

recap:
  text: |
    An import records only what the provider can find out. A `random_password` has no API behind it, so it
    gets the value, its length, and defaults for the rest. Any other setting in your code then forces a new
    password. Always plan straight after an import, before a pipeline can apply.

    Once you have shown that a difference is harmless, name just those arguments in `ignore_changes`, with a
    comment that says why. Take it out after the next planned change, since it also hides real edits to them.
    Correcting a pulled copy of the state and pushing it back works too, but nobody reviews it, and the copy
    holds the password in plain text.
  commands:
    - { command: terraform state show ADDRESS, purpose: See what an import really recorded }
    - { command: terraform plan -replace=ADDRESS, purpose: Rehearse a replacement without making it }
  concepts:
    - name: Logical resource
      text: One that lives only in the state, like `random_password`. There is nothing to refresh it from.
    - name: ignore_changes
      text: Arguments that are used when an object is created, and left out of the comparison after that.

reading:
  - title: The random_password resource, and the limits of its import
    url: https://registry.terraform.io/providers/hashicorp/random/latest/docs/resources/password
  - title: The lifecycle meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle
  - title: Sensitive data in the state
    url: https://developer.hashicorp.com/terraform/language/state/sensitive-data
