format: 1
title: The security group that already exists
summary: >-
  The plan is fine, yet every apply fails because a name is taken. Find out who has it, and replace the
  group without a moment's gap.
language: en
minutes: 14
topic: graph
prerequisites: [cycle-error]
next: [tainted-resource]
errors:
  - "api error InvalidGroup.Duplicate: The security group 'card-gateway' already exists"
story: |
  Every till in your shops sends its card payments to one network interface, guarded by one security
  group. The gateway has passed from the Platform team to Payments, and the security inventory reads the
  owner from the group's description. So someone changed one word.

  The plan passed review. The apply failed, and so did two retries: AWS says that the group already exists.
  One colleague suggests deleting "the duplicate" by hand. The shops are open.

setup: setup.sh
remember:
  group:
    state: { address: aws_security_group.gateway, attribute: id }
  interface:
    state: { address: aws_network_interface.gateway, attribute: id }

guards:
  - id: tills-connect
    goal: The interface stays, and a group admits the tills
    message: >-
      The interface `{{fact.interface}}` is gone, or no group admits the tills on port 8443 any more. In
      production, no shop could take a card. The emulator lets you delete a group that is in use. Real AWS
      refuses until you take it off the interface, which is when the payments would stop.
    all:
      - cloud:
          call: ec2 describe-network-interfaces
          query: NetworkInterfaces[].NetworkInterfaceId
          includes: { fact: interface }
      - cloud:
          call: ec2 describe-security-groups
          query: SecurityGroups[].IpPermissions[] | [?FromPort==`8443`].IpRanges[].CidrIp
          includes: 10.60.0.0/16

frees:
  - type: aws_security_group
    attribute: name_prefix
    reason: Any name will do that begins with card-gateway, which `described` checks.

steps:
  - id: catch
    title: Find who has the name
    body: |
      The project is initialised, and applied with the old description. Read the plan, and note the symbol
      in front of the group, which the legend at the top explains:

      ```bash run
      terraform plan
      ```

      This apply fails before it changes anything, so it is safe to see for yourself. Type `yes`:

      ```bash run
      terraform apply
      ```

      Before anyone deletes a duplicate, look for it. Compare the ids that AWS and the state give:

      ```bash run
      aws ec2 describe-security-groups --filters Name=group-name,Values='card-gateway*' --query 'SecurityGroups[].[GroupId,GroupName,Description]' --output text
      terraform state show aws_security_group.gateway
      ```
    hints:
      - id: symbol
        text: >-
          `-/+` destroys and then creates. `+/-` is the other way round. With that order, how many groups
          exist half way through, and what are they called?
    checks:
      - id: tried
        goal: You tried the apply
        message: Run `terraform apply`. A plan does not show this error.
        command: { program: terraform, args: [apply] }
      - id: holder
        goal: You found who has the name
        message: Compare the id in AWS with the id in the state.
        question:
          prompt: Which group already has the name `card-gateway`?
          choices:
            - id: stray
              text: One that somebody made by hand, which needs to be imported
              feedback: AWS lists one such group, and its id is already in the state.
            - id: leftover
              text: One that a failed apply left behind
              feedback: The create was refused, so it left nothing. The one group has the old description.
            - { id: itself, text: 'The live one, which Terraform is trying to replace' }
          correct: [itself]
    passes_with: fix
    success: >-
      There is no duplicate. AWS cannot edit a description, so the group must be replaced. The new one comes
      first, and two groups in one VPC cannot share a name.
    solution: answers/see-it-fail.sh
    rejects:
      - { answer: answers/blame-a-stray.sh, by: holder }

  - id: fix
    title: Replace it without a gap
    body: |
      The replacement itself is right, and nothing outside this project uses the group's id or its exact
      name. Make it possible, and **apply** it:

      - The group gets its new description from `var.group_description`, and keeps its rule.
      - The interface is never without a group that admits the tills.
      - The name still begins with `card-gateway`, so that people can find it.
      - Any *later* change of the description works too, with no other edit.

      :::aside[Where the emulator is kinder than AWS]
      It lets you delete a group that an interface still uses. AWS answers `DependencyViolation`, and the
      provider retries until its timeout, 15 minutes by default. The checks here judge your code by what AWS
      would do.
      :::
    hints:
      - id: two-demands
        text: >-
          Two things in the group's block cannot both hold during a replacement. The tills need one of them.
          Who needs the other?
      - id: each-time
        text: >-
          The old group and the new one must have different names, at every replacement. Look through the
          arguments of `aws_security_group` for a way to have a name made for you.
      - id: prefix
        text: Use `name_prefix` in place of `name`, and keep the `lifecycle` block.
      - id: wrong-order
        when: destroy and then create replacement
        text: >-
          If `-/+` stands before the security group, this plan destroys it while the interface still uses it.
          AWS would refuse. The order was right before: change something else.
      - id: both-arguments
        when: conflicts with
        text: A group takes either a whole name or the beginning of one. Remove `name`.
    checks:
      - id: described
        goal: 'It is applied: one `card-gateway` group, with the new description'
        message: >-
          There must be exactly one group whose name begins with `card-gateway`, described as `Card gateway,
          owned by Payments`, and an empty plan. Undoing or ignoring the edit leaves the inventory naming the
          wrong team.
        all:
          - cloud:
              call: ec2 describe-security-groups
              query: SecurityGroups[?starts_with(GroupName, 'card-gateway')].Description
              equals: ['Card gateway, owned by Payments']
          - plan: { empty: true }
      - id: next-time
        goal: The next replacement works too, and leaves no gap
        message: >-
          In a throwaway copy we changed `group_description` twice more. Each change must create a new group
          before the old one goes, so the name must differ every time. A new fixed name, a suffix drawn only
          once, or the owner's name will collide with itself.
        trial:
          cloud: copy
          script: checks/change-again.sh
          remember:
            newest:
              cloud:
                call: ec2 describe-security-groups
                query: SecurityGroups[?Description=='Card gateway, owned by Retail'].GroupId | [0]
          checks:
            - id: no-gap
              goal: The new group is created and attached before the old one goes
              message: >-
                At the next replacement, the new group must be created first and the interface must move to it.
                Destroying first frees the name, but only the emulator allows it. AWS refuses to delete a group
                in use, and the apply would hang and then fail.
              all:
                - file:
                    path: /tmp/again.json
                    query: >-
                      resource_changes[?type=='aws_security_group' && change.after.description=='Card gateway,
                      owned by Retail'].change.actions[]
                    equals: [create, delete]
                - cloud:
                    call: ec2 describe-network-interfaces
                    query: NetworkInterfaces[?NetworkInterfaceId=='{{fact.interface}}'].Groups[].GroupId
                    equals: ['{{fact.newest}}']
    success: The old group and the new one can now exist side by side, for as long as the change-over takes.
    solution: answers/use-a-prefix.sh
    accepts: [answers/suffix-with-keepers.sh]
    rejects:
      - { answer: answers/rename-once.sh, by: next-time }
      - { answer: answers/name-after-the-owner.sh, by: next-time }
      - { answer: answers/destroy-first.sh, by: no-gap }
      - { answer: answers/ignore-description.sh, by: described }
      - { answer: answers/delete-by-hand.sh, by: tills-connect }
      - { answer: answers/rule-with-a-gap.sh, by: tills-connect }

  - id: prove
    title: Watch the next change-over
    body: |
      The next time has come already: Payments has been renamed Checkout. Change the description, and
      nothing else:

      ```hcl file=terraform.tfvars
      group_description = "Card gateway, owned by Checkout"
      ```

      Apply, and read the progress lines in their order. One of them speaks of a *deposed object*.

      ```bash run
      terraform apply
      ```

      The interface should still be `{{fact.interface}}`, in a group with a new name:

      ```bash run
      aws ec2 describe-network-interfaces --query 'NetworkInterfaces[].[NetworkInterfaceId,Groups[0].GroupName]' --output text
      ```
    hints:
      - id: ids
        text: Compare the id on the line that says `deposed` with the one after `Creation complete`.
    checks:
      - id: changed-again
        goal: The second change is applied, and the plan is empty
        message: Set the description to `Card gateway, owned by Checkout` in `terraform.tfvars`, and apply.
        all:
          - cloud:
              call: ec2 describe-security-groups
              query: SecurityGroups[?starts_with(GroupName, 'card-gateway')].Description
              equals: ['Card gateway, owned by Checkout']
          - plan: { empty: true }
      - id: deposed
        goal: You read the order of the apply
        message: Find the line with `deposed` in the output of the apply, and see what came before it.
        question:
          prompt: What was the deposed object?
          choices:
            - id: failed
              text: A first attempt at the new group, which failed
              feedback: Nothing failed. Its id is the one that the group had before this apply.
            - { id: old, text: 'The old group, kept until the interface had moved to the new one' }
            - id: interface
              text: The old interface
              feedback: The interface was modified in place, and has the id that it always had.
          correct: [old]
    success: Create, move, destroy. The group has been replaced twice, and the tills always had a way in.
    solution: answers/change-again.sh
    rejects:
      - { answer: answers/expect-a-failure.sh, by: deposed }

recap:
  text: |
    `create_before_destroy` means that the old object and the new one exist together for a while. Whatever
    must be unique, such as a name, must then differ between them. A plan cannot see the clash: only the
    cloud reports it, during the apply.

    Whenever you write `create_before_destroy`, look at the name. Prefer `name_prefix` where the resource has
    it, and put the name that people read in a tag. A suffix from a hash or from `keepers` works only for the
    changes that it covers, and not for `-replace`. And when something "already exists", compare ids before
    you delete or import it.
  commands:
    - { command: terraform state show ADDRESS, purpose: See whether the object that has the name is your own }
    - { command: terraform plan, purpose: 'Read the order: `+/-` creates first, and `-/+` destroys first' }
  concepts:
    - name: create_before_destroy
      text: A lifecycle setting. The replacement is created, its dependants are updated, and then the old object goes.
    - name: Deposed object
      text: The old object during such a replacement. It stays in the state until it has been destroyed.

reading:
  - title: The lifecycle meta-argument
    url: https://developer.hashicorp.com/terraform/language/meta-arguments/lifecycle
  - title: The aws_security_group resource
    url: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/resources/security_group
  - title: CreateSecurityGroup in the EC2 API
    url: https://docs.aws.amazon.com/AWSEC2/latest/APIReference/API_CreateSecurityGroup.html
