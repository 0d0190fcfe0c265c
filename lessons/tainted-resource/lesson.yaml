format: 1
title: Keep a tainted attachment alive
summary: >-
  The plan wants to destroy a healthy network link because of one word in the state. Find the word,
  clear it, and never let the link drop.
language: en
minutes: 12
topic: state
prerequisites: [cycle-error]
next: [renamed-resource, whitespace-changes]
errors:
  - '# aws_ec2_transit_gateway_vpc_attachment.network_dev is tainted, so must be replaced'
views_from: { comparison: inspect }
story: |
  Last night the pipeline attached the dev network to the transit gateway. AWS was slow, the provider
  gave up waiting, and the run went red. A minute later the attachment came up anyway, and it has
  carried traffic ever since.

  This morning nobody has changed a line, yet the plan wants to destroy that attachment and make a new
  one. While that happens dev is cut off, and whatever other teams have tied to the old id breaks. The
  approval is waiting for you.

setup: setup.sh
remember:
  attachment:
    state: { address: aws_ec2_transit_gateway_vpc_attachment.network_dev, attribute: id }
  announcement:
    state: { address: terraform_data.announcement, attribute: id }
  serial:
    state: { property: serial }
  lineage:
    state: { property: lineage }

guards:
  - id: link-survives
    goal: The attachment stays up
    message: >-
      The attachment `{{fact.attachment}}` was destroyed. In production, dev just lost its route to shared
      services, and every route and association that names that id is broken. A new attachment does not
      bring them back.
    cloud:
      call: ec2 describe-transit-gateway-vpc-attachments
      query: "TransitGatewayVpcAttachments[?State=='available'].TransitGatewayAttachmentId"
      includes: { fact: attachment }

steps:
  - id: catch
    title: Read the plan
    body: |
      The project is already initialised and applied. Plan, and **do not apply**:

      ```bash run
      terraform plan
      ```

      Above each resource, a comment line says *why* Terraform wants to act. Find it, then ask AWS how
      the attachment is really doing:

      ```bash run
      aws ec2 describe-transit-gateway-vpc-attachments --query 'TransitGatewayVpcAttachments[].[TransitGatewayAttachmentId,State]' --output text
      ```
    hints:
      - id: comment
        text: >-
          Look for the line that starts with `# aws_ec2_transit_gateway_vpc_attachment`. When an argument
          is the cause, it is marked `# forces replacement`. Is any?
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read what it wants to do.
        command: { program: terraform, args: [plan] }
      - id: reason
        goal: You found the reason
        message: Read the comment line above the attachment again.
        question:
          prompt: Why does Terraform want to replace the attachment?
          choices:
            - id: code
              text: An argument in the code has changed
              feedback: A changed argument is marked `# forces replacement` in the plan, and none is.
            - id: broken
              text: AWS reports that it has failed
              feedback: AWS says that it is `available`. The doubt is Terraform's own.
            - { id: mark, text: Terraform has marked it as tainted }
          correct: [mark]
    passes_with: fix
    success: The attachment is healthy and the code is unchanged. The only reason is a mark.
    solution: answers/read-plan.sh
    rejects:
      - { answer: answers/blame-the-code.sh, by: reason }

  - id: inspect
    title: Find the mark
    body: |
      *Tainted* means "this was created, but I do not know that it was finished". The mark arises when:

      - a create fails after the cloud has handed out an id, as with last night's timeout;
      - a provisioner fails while its resource is being created;
      - someone runs `terraform taint`.

      It is kept in the state, and no refresh clears it. **Code, state, cloud**, above the terminal, shows
      that only the state objects. Terraform itself puts the mark on the first line here:

      ```bash run
      terraform state show aws_ec2_transit_gateway_vpc_attachment.network_dev
      ```

      Before you change a state, keep a copy. `state pull` works with any backend. Save one, and see how
      the mark is stored:

      ```bash run
      terraform state pull > /tmp/before.json && grep -B7 -A1 tainted /tmp/before.json
      ```
    hints:
      - id: redirect
        text: '`terraform state pull` prints JSON. Send it to `/tmp/before.json` with `>`.'
    checks:
      - id: shown
        goal: You looked at it with `state show`
        message: Run `terraform state show` with the attachment's address.
        command: { program: terraform, args: [state, show, '*network_dev'] }
      - id: copy-kept
        goal: '`/tmp/before.json` is the state with the mark'
        message: Save the output of `terraform state pull` as `/tmp/before.json`.
        file:
          path: /tmp/before.json
          query: resources[].instances[].status
          includes: tainted
    passes_with: fix
    success: 'One line, `"status": "tainted"`, is the whole problem. And you have a copy to fall back on.'
    solution: answers/pull-state.sh

  - id: fix
    title: Clear the mark
    body: |
      You know more than Terraform does: `{{fact.attachment}}` is finished and healthy. Tell it so.

      Get to an empty plan while that same attachment stays up and stays managed. Terraform has a
      command for exactly this:

      ```bash run
      terraform -help
      ```

      :::aside[When should a mark stay?]
      When the object really is half made: a server whose provisioner failed, say. Then replacing it is
      right. Clear a mark only after you have looked at the real thing, as you did with the AWS CLI.
      :::
    hints:
      - id: where
        text: The mark is in the state. No change to the code or to the cloud will remove it.
      - id: command
        text: The command is `terraform untaint`, followed by an address from `terraform state list`.
      - id: still-marked
        when: is tainted, so must be replaced
        text: Do not apply this plan. It would destroy the link before it makes the new one.
      - id: forgotten
        when: Successfully removed 1 resource
        text: >-
          Terraform has now forgotten the attachment, and would create a second one. Bring it back with
          `terraform import`, its address and `{{fact.attachment}}`.
    checks:
      - id: mark-gone
        goal: The same attachment is in the state, with no mark
        message: >-
          Terraform must still track `{{fact.attachment}}`, without the mark. Forgetting it would leave a
          live link that nobody manages.
        state:
          { address: '*aws_ec2_transit_gateway_vpc_attachment.*', id: { fact: attachment }, is: untainted }
      - id: same-state
        goal: The rest of the state is intact
        message: >-
          The state has been started anew, or has lost part of the network. Restore your copy, or rewind
          this step.
        all:
          - state: { property: lineage, equals: { fact: lineage } }
          - state: { address: '*aws_ec2_transit_gateway.*', is: present }
          - state: { address: '*aws_vpc.*', is: present }
          - state: { address: '*aws_subnet.*', is: present }
      - id: nothing-hidden
        goal: No changes are being ignored
        message: >-
          `ignore_changes` has no effect on a mark, and it would hide real drift on this link from now on.
          Take it out.
        not:
          config: { address: '*aws_ec2_transit_gateway_vpc_attachment.*', ignore_changes: '*' }
      - &quiet-plan
        id: quiet-plan
        goal: The plan is empty
        message: The plan still wants to change something.
        plan: { empty: true }
    success: The mark is gone, the plan is empty, and the link never dropped.
    solution: answers/untaint.sh
    accepts: [answers/forget-and-import.sh, answers/edit-and-push.sh]
    rejects:
      - { answer: answers/apply.sh, by: link-survives }
      - { answer: answers/ignore-changes.sh, by: nothing-hidden }
      - { answer: answers/abandon.sh, by: same-state }

  - id: compare
    title: Compare the two states
    setup: provide-before.sh
    body: |
      What did your fix really do? `/tmp/before.json` is the state with the mark. Pull the state again
      and compare:

      ```bash run
      terraform state pull > /tmp/after.json; diff /tmp/before.json /tmp/after.json
      ```

      :::aside[The diff is empty]
      Then your first copy was taken after the fix. There is one from before it:

      ```bash run
      diff ~/.cache/tainted-state.json /tmp/after.json
      ```
      :::

      Then see for yourself that there is nothing left to do:

      ```bash run
      terraform plan
      ```
    hints:
      - id: top
        text: Look at the first difference, near the top of the file. Which number went up?
      - id: by-hand
        text: >-
          If you removed the mark in an editor, nothing went up, and that is the danger of hand edits:
          Terraform would have raised `serial`, which is how a backend tells the newer state.
    checks:
      - id: status-gone
        goal: '`/tmp/after.json` has no mark'
        message: Save the output of `terraform state pull`, as it is now, as `/tmp/after.json`.
        file:
          path: /tmp/after.json
          query: resources[].instances[?attributes.id=='{{fact.attachment}}'][].[status || 'no status'][]
          equals: [no status]
      - id: newer
        goal: It is a newer state
        message: '`/tmp/after.json` should be the state as it is after your fix. Pull it again.'
        any:
          - file: { path: /tmp/after.json, query: serial, greater_than: { fact: serial } }
          # Someone who deleted the mark in an editor has not raised the serial.
          - state: { property: serial, equals: { fact: serial } }
      - id: other-change
        goal: You named the other change
        message: Look near the top of the diff, for a number that went up.
        question:
          prompt: The `status` line is gone. Which field, at the top of the state, went up?
          correct: [serial, the serial]
    success: >-
      The status is gone. Terraform raises the serial at each write, which is how it knows an old state
      from a new one. Nothing in the cloud was touched.
    solution: answers/compare.sh
    rejects:
      - { answer: answers/copy-before.sh, by: other-change }

  - id: replace
    title: Replace something on purpose
    body: |
      Sometimes you do want a fresh object. `terraform taint` used to be the way, but it writes the mark
      to the shared state at once, where it waits for whoever applies next. Its successor, `-replace`,
      belongs to one run: you see the plan, and if you say no, nothing is left behind.

      Try it on something harmless. Check that the plan replaces only the announcement, then type `yes`:

      ```bash run
      terraform apply -replace=terraform_data.announcement
      ```
    hints:
      - id: approve
        text: Terraform waits until you type `yes`. Any other answer cancels the run.
    checks:
      - id: used-replace
        goal: You used `-replace`
        message: Ask for the replacement with `-replace`, which leaves no mark in the state.
        any:
          - command: { program: terraform, args: [apply, '-replace=*announcement'] }
          - command: { program: terraform, args: [plan, '-replace=*announcement', -out] }
      - id: replaced
        goal: The announcement is a new object
        message: '`terraform_data.announcement` has not been replaced. Apply the plan with `yes`.'
        all:
          - state: { address: terraform_data.announcement, is: untainted }
          - state: { id: { fact: announcement }, is: absent }
      - *quiet-plan
    success: One object replaced, on purpose and in plain view, and the attachment is still the one you began with.
    solution: answers/replace-announcement.sh
    rejects:
      - { answer: answers/taint-announcement.sh, by: used-replace }
      - { answer: answers/preview-then-taint.sh, by: used-replace }

recap:
  text: |
    A taint is Terraform's doubt, written in the state, and says nothing of how the object is doing now.
    When a plan replaces something and no argument forces it, read the reason, look at the real object,
    and untaint it if it is sound. To replace something on purpose, use `-replace`.

    [Common errors](/articles/common-errors) lists other plans that should make you stop and look.
  commands:
    - { command: terraform state show ADDRESS, purpose: 'See one object, and whether it is tainted' }
    - { command: terraform state pull > before.json, purpose: Keep a copy before changing the state }
    - { command: terraform untaint ADDRESS, purpose: Clear the mark without touching the cloud }
    - { command: terraform apply -replace=ADDRESS, purpose: Replace an object within one reviewed run }
  concepts:
    - name: Tainted
      text: A status in the state, for an object whose creation may not have finished. The next plan replaces it.
    - name: Serial
      text: A counter that rises whenever the state changes.
    - name: Lineage
      text: An id that a state keeps for life. Serials can be compared only within one lineage.

reading:
  - {
      title: The terraform untaint command,
      url: 'https://developer.hashicorp.com/terraform/cli/commands/untaint',
    }
  - { title: Recreating resources, url: 'https://developer.hashicorp.com/terraform/cli/state/taint' }
