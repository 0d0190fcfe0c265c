# yaml-language-server: $schema=../../docs/lesson.schema.json
format: 1
title: The branch that is not taken
summary: >-
  A condition is true, yet Terraform objects to its false result. Find out how a conditional gets its
  type, and mend it without locking your partners out.
language: en
minutes: 12
topic: language
prerequisites: [for-each-list]
next: [template-variable]
errors:
  - 'Error: Inconsistent conditional result types'
  - >-
    The true and false result expressions must have consistent types. The 'true' value is map of object,
    but the 'false' value is tuple.
story: |
  Two delivery firms collect your shop's orders. Each signs in from its own AWS account, through an IAM
  role in yours. A third firm starts on Monday, and is waiting for its role.

  The same code is about to be used for a test account, where no partner may have a role. So a colleague
  added a switch. It is on in this account, so nothing should have changed here. But every plan now
  fails.

setup: setup.sh
remember:
  bikes:
    cloud: { call: iam get-role, input: { RoleName: partner-bikes }, query: Role.RoleId }
  vans:
    cloud: { call: iam get-role, input: { RoleName: partner-vans }, query: Role.RoleId }

guards:
  - id: roles-survive
    goal: The partners keep their roles
    message: >-
      A partner's role was destroyed, so that firm cannot collect its orders. A new role with the same name
      has a new unique id, and a bucket or key policy that named the old role does not trust it.
    cloud:
      call: iam list-roles
      query: Roles[].RoleId
      includes: ['{{fact.bikes}}', '{{fact.vans}}']

steps:
  - id: catch
    title: Read the error
    body: |
      The project is initialised, and was last applied before the switch was added. Plan:

      ```bash run
      terraform plan
      ```

      The line that it quotes is a **conditional**: `CONDITION ? TRUE_RESULT : FALSE_RESULT`. The detail
      names the type of each result. Now see which of them this account asks for:

      ```bash run
      cat terraform.tfvars
      ```
    hints:
      - id: detail
        text: Does the detail complain of the condition's value at all? See what it says "must" be so.
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read the error's last lines.
        command: { program: terraform, args: [plan] }
      - id: why
        goal: You know what Terraform objects to
        message: Read the first sentence of the error's detail again.
        question:
          prompt: Why does the plan fail?
          choices:
            - id: switch
              text: The switch is off, so the false result is used
              feedback: '`terraform.tfvars` sets it to `true`. The error comes whichever way it is set.'
            - id: partners
              text: One partner has different attributes from the others
              feedback: All three have the same two. The detail compares the two results, not the partners.
            - { id: both, text: 'The two results must fit one type, even though only one is used' }
          correct: [both]
    passes_with: fix
    success: A conditional has one type, whichever result it picks. So Terraform looks at both.
    solution: answers/read-error.sh
    rejects:
      - { answer: answers/blame-the-switch.sh, by: why }

  - id: cause
    title: Compare the two types
    body: |
      `terraform console` works out expressions and changes nothing. Ask it for the type of each result:

      ```bash run
      echo 'type(var.partners)' | terraform console
      ```

      ```bash run
      echo 'type([])' | terraform console
      ```

      So `[]` does not mean "nothing". It is a tuple, which is a sequence, that happens to be empty.

      The two types need not be identical. Terraform looks for one that both can be converted to, and
      converts the result without telling you. Guess each of these before you run it:

      ```bash run
      echo 'true ? 8 : "none"' | terraform console
      ```

      ```bash run
      echo 'type(true ? ["a", "b"] : [])' | terraform console
      ```

      ```bash run
      echo 'true ? "a" : ["a"]' | terraform console
      ```

      Conversion stays within a family:

      | Family        | Types                |
      | ------------- | -------------------- |
      | Single values | string, number, bool |
      | Sequences     | list, tuple, set     |
      | Keyed values  | map, object          |

      You could make the two results agree by changing either. Before you choose, see what the state
      expects of the one that is in use:

      ```bash run
      terraform state list
      ```
    hints:
      - id: quotes
        text: The console prints a string in quotes, and a number without.
    checks:
      - id: consulted
        goal: You used the console
        message: Try the expressions in `terraform console`.
        command: { program: terraform, args: [console] }
      - id: converted
        goal: You saw a silent conversion
        message: Run that expression in the console, and look for quotes.
        question:
          prompt: 'What does `true ? 8 : "none"` give?'
          choices:
            - id: number
              text: The number `8`
              feedback: Look for the quotes. `"none"` cannot be a number, so the shared type is another one.
            - { id: string, text: 'The string `"8"`' }
            - id: error
              text: An error, since the types differ
              feedback: They differ, but any number can be written as a string. Run it and see.
          correct: [string]
    passes_with: fix
    success: >-
      The result that is not taken can even change the one that is. But a map and a tuple have no type in
      common.
    solution: answers/compare-types.sh
    rejects:
      - { answer: answers/still-a-number.sh, by: converted }

  - id: fix
    title: Make the results agree
    body: |
      Mend `main.tf`, and keep what your colleague meant. With `partner_access` on, every firm in
      `var.partners` has a role. With it off, there are no partner roles.

      ```bash run
      terraform plan
      ```

      A plan with no error is not yet a right plan. Expect one role to be added, and **none to be changed or
      destroyed**. When you see that, apply:

      ```bash run
      terraform apply
      ```
    hints:
      - id: which-side
        text: >-
          The roles are in the state under the partners' names, and those are the keys of the true result.
          So leave that one alone, and change the other.
      - id: family
        text: The false result should be empty, and of the same family as a map. How do you write such a value?
      - id: nearly
        text: 'Square brackets make a sequence, and braces make keyed values. Try `type({})` in the console.'
      - id: destroys
        when: will be destroyed
        text: >-
          Do not apply this plan. If you used `try`, it has caught the type error and taken its fallback,
          which has no partners. If you made the map a list, the roles have lost their keys.
      - id: list-for-each
        when: must be a map, or set of strings
        text: The results agree now, but as sequences, and `for_each` needs keys. Make them agree the other way.
      - id: no-null
        when: argument value is null
        text: '`null` fits any type, but `for_each` does not take it. It needs a collection with nothing in it.'
    checks:
      - id: plans
        goal: Terraform can plan
        message: '`terraform plan` still fails. Read its last lines.'
        diagnostics: { command: plan }
      - id: nothing-destroyed
        goal: The plan destroys nothing
        message: >-
          Do not apply: this plan destroys a role that a partner is using. With the switch on, the roles must
          keep the keys that `terraform state list` shows. A `try` round the conditional loses them all, since
          it catches the type error every time.
        plan: { counts: { destroy: 0 } }
      - id: switch-works
        goal: With the switch off, there are no roles
        message: >-
          We planned with `partner_access = false`. That plan must work, and leave no partner role. Without
          the switch, every partner could sign in to the test account too. And `null` will not do for "none":
          `for_each` needs a collection, even an empty one.
        any:
          - all:
              - diagnostics: { command: plan, vars: &switched-off { partner_access: false } }
              - not: { plan: { address: '*aws_iam_role.*', vars: *switched-off } }
          # Someone who has added prevent_destroy has a working switch too.
          - diagnostics: { command: plan, vars: *switched-off, error: cannot be destroyed }
      - id: follows-partners
        goal: The roles follow `var.partners`
        message: >-
          We planned with one more partner, and with other accounts and hours for all. Each role must follow
          its entry in `var.partners`, and none may be destroyed because another has joined.
        all:
          - diagnostics:
              command: plan
              vars: &other-partners
                partners:
                  airships: &other { account_id: '123456789012', session_hours: 4 }
                  bikes: *other
                  drones: *other
                  vans: *other
          - plan:
              {
                address: '*aws_iam_role.*',
                attribute: max_session_duration,
                equals: 14400,
                vars: *other-partners,
              }
          - plan:
              {
                address: '*aws_iam_role.*',
                attribute: assume_role_policy,
                includes: '123456789012',
                vars: *other-partners,
              }
          - plan: { counts: { destroy: 0 }, vars: *other-partners }
          - not: { plan: { counts: { add: 0 }, vars: *other-partners } }
      - id: roles-exist
        goal: The fix is applied, and all three firms have their roles
        message: >-
          AWS should have a role for each of the three firms, which trusts that firm's account and is managed
          by Terraform. Apply once the plan destroys nothing.
        all:
          - cloud:
              call: iam list-roles
              query: "Roles[].join(' ', [RoleName, to_string(AssumeRolePolicyDocument.Statement[0].Principal.AWS)])"
              includes:
                - partner-bikes arn:aws:iam::111122223333:root
                - partner-drones arn:aws:iam::777788889999:root
                - partner-vans arn:aws:iam::444455556666:root
          - state: { id: partner-bikes, is: present }
          - state: { id: partner-drones, is: present }
          - state: { id: partner-vans, is: present }
      - &quiet-plan
        id: quiet-plan
        goal: Nothing is left to apply
        message: The plan still has something to do. Read it before you apply it.
        plan: { empty: true }
    success: The new firm has its role, and the other two never lost theirs.
    solution: answers/empty-map.sh
    accepts: [answers/filter.sh]
    rejects:
      - { answer: answers/swallow-and-apply.sh, by: roles-survive }
      - { answer: answers/list-and-count.sh, by: nothing-destroyed }
      - { answer: answers/drop-the-switch.sh, by: switch-works }
      - { answer: answers/paste-the-partners.sh, by: follows-partners }

  - id: prove
    title: Take the other branch
    body: |
      First the branch that you applied. `partner-bikes` should still have the id `{{fact.bikes}}`, and
      `partner-vans` the id `{{fact.vans}}`:

      ```bash run
      aws iam list-roles --query 'Roles[].[RoleName,RoleId]' --output text
      ```

      The test account will take the other branch. Try it here with a plan, and **do not apply**:

      ```bash run
      terraform plan -var partner_access=false
      ```
    hints:
      - id: only-plan
        text: '`-var` lasts for one command, and a plan changes nothing. There is no need to edit a file.'
    checks:
      - id: rehearsed
        goal: You planned with the switch off
        message: Run `terraform plan -var partner_access=false`.
        command: { program: terraform, args: [plan, '-var=partner_access=false'] }
      - id: other-account
        goal: You know what that branch does
        message: Think of what the test account's state holds.
        question:
          prompt: That plan destroys three roles. What will the same code plan in the new, empty test account?
          choices:
            - id: destroy
              text: The same three deletions
              feedback: A plan destroys only what its own state holds, and that account's state is empty.
            - id: error
              text: An error, since `for_each` needs at least one element
              feedback: Your plan had an empty `for_each` too, and it worked.
            - { id: nothing, text: No change to any role }
          correct: [nothing]
      - *quiet-plan
    success: Both branches work, and you know what each one does.
    solution: answers/plan-switched-off.sh
    rejects:
      - { answer: answers/expect-an-error.sh, by: other-account }

recap:
  text: |
    A conditional has one type, so both of its results must convert to it, whichever is picked. Match the
    empty result to the full one: `{}` beside a map, and `[]` beside a list or a set. A `for` expression with
    an `if` avoids the question, since it has no second result.

    Do not wrap this error in `try`. It happens every time, so you always get the fallback. Give variables exact
    types, and run `terraform validate` on every pull request: it finds this fault with no values and no cloud.
  commands:
    - { command: "echo 'type(var.partners)' | terraform console", purpose: See the type of one result }
    - { command: terraform validate, purpose: Find results whose declared types cannot agree }
    - {
        command: terraform plan -var partner_access=false,
        purpose: Try the branch that you do not normally take,
      }
  concepts:
    - name: Conditional
      text: '`CONDITION ? A : B`. It picks one value, but takes its type from both.'
    - name: Type conversion
      text: Terraform converts within a family, such as a number to a string or an object to a map.
    - name: Empty values
      text: '`[]` is an empty tuple and `{}` an empty object. Neither is `null`, and neither stands for the other.'

reading:
  - title: Conditional expressions
    url: https://developer.hashicorp.com/terraform/language/expressions/conditionals
  - title: Type constraints and conversion
    url: https://developer.hashicorp.com/terraform/language/expressions/type-constraints
  - title: The try function
    url: https://developer.hashicorp.com/terraform/language/functions/try
