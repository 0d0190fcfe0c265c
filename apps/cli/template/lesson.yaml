format: 1
title: Rename a resource without losing it
summary: A tidy-up renamed one block, and now the plan wants to destroy a secret that is in use.
minutes: 5
topic: state
sandbox: { stack: terraform-1.15 }
story: |
  A colleague renamed `random_password.pw` to something clearer. The plan wants to throw the old
  password away and make a new one, which the database would not accept.

# Runs once, unseen, in the project folder. Learners start from what it leaves.
setup: setup.sh

# Facts are taken after the setup.
remember:
  password:
    state: { address: random_password.pw, attribute: result }

# A guard must hold throughout. When it breaks, the learner is told the cost and offered a rewind.
guards:
  - id: password-survives
    message: The password is gone from the state. In production, the app could no longer reach its database.
    state:
      address: random_password.*
      workspace: default
      attribute: result
      equals: { fact: password }

steps:
  - id: fix
    title: Keep the password
    body: |
      See what Terraform makes of the new name, and **do not apply**:

      ```bash run
      terraform plan
      ```

      Keep the name `database`, and get to a plan that creates and destroys nothing.
    hints:
      - id: address
        text: The state knows each object by its address. How could Terraform learn that the address changed?
      - id: moved
        text: Use a `moved` block, or `terraform state mv`.
    checks:
      - id: new-name
        goal: The block is named `database`
        message: The new name was the point of the change. Keep it.
        config: { address: random_password.database }
      - id: nothing-replaced
        goal: The plan creates and destroys nothing
        message: The plan would still make a new password.
        plan: { counts: { add: 0, destroy: 0 } }
    success: It has a new name, and it is the same password.
    # `tfgarden test` runs each of these as the learner, from the start of the step.
    solution: answers/moved-block.sh
    accepts: [answers/state-mv.sh]
    rejects:
      - { answer: answers/apply.sh, by: password-survives }
      - { answer: answers/undo-rename.sh, by: new-name }

recap:
  text: To Terraform, a new address is a new object, unless a `moved` block says otherwise.
