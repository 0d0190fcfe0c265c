format: 1
title: Give each Azure subnet one owner
summary: >-
  The first apply worked, and the second tries to delete a subnet that is in use. Find the two resources
  that are fighting over it, and end the fight without losing anything.
language: en
minutes: 20
topic: drift
prerequisites: [read-the-error, whitespace-changes]
next: [version-conflict]
sandbox:
  clouds: [azure]
errors:
  - >-
    InUseSubnetCannotBeDeleted: Subnet endpoints is in use and cannot be deleted. In order to delete the
    subnet, delete all the resources within the subnet.
  - 'Error: Missing Resource Identity After Update'
views_from: { comparison: owners }
story: |
  On Friday a colleague gave the orders network a private route to the invoices: a new subnet, with a
  private endpoint in it. The apply went through, and the service has read its invoices that way all
  weekend.

  On Monday the pipeline ran again, on the same code, and failed. Azure says that it was asked to
  **delete** the new subnet. Nobody wrote that, the plan says `0 to destroy`, and until this is mended no
  change to the network can ship.

  Terraform and the azurerm provider here are real. Azure is a small stand-in that follows its rules for
  networks, and `az` is a read-only imitation of the Azure CLI.

setup: setup.sh
remember:
  app_id:
    cloud: &app
      call: az network vnet subnet show
      input: { resource-group: rg-orders, vnet-name: vnet-orders, name: app }
      query: id
  endpoints_id:
    cloud: &endpoints
      call: az network vnet subnet show
      input: { resource-group: rg-orders, vnet-name: vnet-orders, name: endpoints }
      query: id
  # An id is made of names, and so survives a deletion. A resourceGuid does not.
  app_guid:
    cloud: { <<: *app, query: resourceGuid }
  endpoints_guid:
    cloud: { <<: *endpoints, query: resourceGuid }
  endpoint_guid:
    cloud: &endpoint
      call: az network private-endpoint show
      input: { resource-group: rg-orders, name: pe-invoices }
      query: resourceGuid
  interface_guid:
    cloud: &interface
      call: az network nic show
      input: { resource-group: rg-orders, name: nic-invoices }
      query: resourceGuid

guards:
  - id: endpoint-survives
    goal: The private endpoint and its interface stay up
    message: >-
      The private endpoint was destroyed, and its interface with it. In production, the service just lost
      its invoices. A new endpoint may get another address, and the finance team may have to approve it again.
    all:
      - cloud: { <<: *endpoint, equals: { fact: endpoint_guid } }
      - cloud: { <<: *interface, equals: { fact: interface_guid } }
  - id: subnets-survive
    goal: Both subnets stay as they are
    message: >-
      A subnet was deleted, or given another range. Azure allows that while a subnet is empty, but in
      production the role assignments on it go too, and other teams' firewalls name its range.
    all:
      - cloud: { <<: *app, query: resourceGuid, equals: { fact: app_guid } }
      - cloud: { <<: *endpoints, query: resourceGuid, equals: { fact: endpoints_guid } }
      - cloud: { <<: *app, query: 'addressPrefix || addressPrefixes[0]', equals: 10.40.1.0/24 }
  - id: storage-reachable
    goal: '`endpoints` keeps its service endpoint'
    message: >-
      `endpoints` has lost its `Microsoft.Storage` service endpoint. In production, each storage account that
      admits only this subnet now refuses it. Rewind, and keep `service_endpoints`.
    cloud: { <<: *endpoints, query: 'serviceEndpoints[].service', includes: Microsoft.Storage }
  - id: app-protected
    goal: '`app` keeps its security group'
    message: >-
      `app` is no longer behind `nsg-app` and its rule. In production, tonight's billing workers would start
      open to the whole network. Rewind, and keep the group on it.
    all:
      - cloud: { <<: *app, query: networkSecurityGroup.id, matches: '/nsg-app$' }
      - cloud:
          call: az network nsg show
          input: { resource-group: rg-orders, name: nsg-app }
          query: securityRules[].access
          includes: Deny

steps:
  - id: reproduce
    title: See it fail
    body: |
      The project is as Friday's apply left it. Plan, and look past the last line, at what happens
      *inside* the one resource that changes:

      ```bash run
      terraform plan
      ```

      In production you would stop here. In a sandbox you can afford to see what the pipeline saw, so apply
      and type `yes`:

      ```bash run
      terraform apply
      ```

      You get two errors. One is Azure's answer to a request, and the other only follows from it. Which
      is which?
    hints:
      - id: whose
        text: An answer from Azure has an HTTP status and an error code. Only one of the two has those.
      - id: identity
        when: Missing Resource Identity After Update
        text: >-
          The last error says that the update had "no errors". Scroll up a few lines: is that true?
    checks:
      - id: applied
        goal: You ran an apply
        message: Run `terraform apply`, type `yes`, and read both errors.
        command: { program: terraform, args: [apply] }
      - id: cause
        goal: You picked the error that matters
        message: Look for the error that carries a status and a code from Azure.
        question:
          prompt: What stopped the apply?
          choices:
            - id: identity
              text: A bug in the provider, which lost the network's identity
              feedback: >-
                It says so, but the update had already failed by then. Read the error above it.
            - id: in-use
              text: Azure refused an update of the network that would have deleted a subnet in use
            - id: destroy
              text: Terraform tried to destroy `azurerm_subnet.endpoints`
              feedback: The plan has `0 to destroy`. See which resource the error names after `with`.
          correct: [in-use]
    passes_with: fix
    success: |
      `InUseSubnetCannotBeDeleted` is the cause, and Azure refused the whole request, so nothing changed.

      `Missing Resource Identity After Update` is an echo. The provider records a resource's identity when
      it reads it back after an update. This update failed before that, and a later check in the provider
      complains of the gap as if all had gone well. It has nothing to do with managed identities or with
      your credentials, and it goes when the first error does.
    solution: answers/reproduce.sh
    rejects:
      - { answer: answers/blame-the-provider.sh, by: cause }

  - id: owners
    title: Find the two owners
    body: |
      Why would an update of the *network* delete a subnet? Compare three views of it. This is what Azure has:

      ```bash run
      az network vnet subnet list -g rg-orders --vnet-name vnet-orders -o table --query '[].{name: name, range: addressPrefix, interfaces: length(ipConfigurations)}'
      ```

      This is how a refresh changes the subnets in the state of the *network* resource. `app` shows as both
      `-` and `+`, since a set can only swap a whole member. Look for the name that is new:

      ```bash run
      terraform plan -refresh-only -no-color | grep --color=never -E 'network.main has|[-+] name'
      ```

      And this is where the code declares subnets:

      ```bash run
      grep -n -A1 'subnet[" ]' *.tf
      ```

      Azure has one kind of subnet, and the provider has two ways to write it:

      | In azurerm 4.x | Inline: a `subnet` block | Standalone: `azurerm_subnet` |
      | --- | --- | --- |
      | Manages | The network's **whole list** of subnets | One subnet |
      | A subnet that it does not declare | Is deleted at the next apply | Is left alone |
      | Security group | `security_group` | `azurerm_subnet_network_security_group_association` |
      | Route table | `route_table_id` | `azurerm_subnet_route_table_association` |
      | Service endpoints and delegation | Yes | Yes |
      | Its id | Picked from the network's `subnet` set | `azurerm_subnet.NAME.id` |
      | In a plan, its removal is | An update of the network | A destroy |
      | Can be added from another module | No | Yes |

      :::aside[Why did Friday's apply work?]
      When that plan was made, the new subnet did not exist, so the network had nothing to object to. It was
      the next refresh that found it. A clean apply proves less than an empty plan *after* it.
      :::
    hints:
      - id: count
        text: How many subnets does the network have after a refresh? How many does its block in `network.tf` list?
      - id: first-row
        text: >-
          A refresh reads every live subnet into the network's `subnet` set, whoever made it. Now read the
          first two rows of the table.
    checks:
      - id: asked-azure
        goal: You asked Azure for the subnets
        message: List the subnets with `az network vnet subnet list`.
        any:
          - command: { program: az, args: [network, vnet, subnet] }
          - command: { program: az, args: [network, vnet, show] }
      - id: why
        goal: You explained the deletion
        message: Compare the subnets that a refresh finds for the network with those in its block.
        question:
          prompt: Why does the network's update leave out `endpoints`?
          choices:
            - id: order
              text: A `depends_on` is missing, so the two resources run in the wrong order
              feedback: The subnet already refers to the network. In any order, they would still disagree.
            - id: portal
              text: Someone changed the subnet outside Terraform
              feedback: The plan has no change for `azurerm_subnet.endpoints`. It is just as its code says.
            - id: whole-list
              text: One inline block makes the network the owner of every subnet, and it lists only `app`
          correct: [whole-list]
    passes_with: fix
    success: >-
      Two resources own `endpoints`: one says that it must exist, and the other that it must not. Only the
      interface inside it has saved it. Were it empty, one apply would delete it and the next make it again.
    solution: answers/find-owners.sh
    rejects:
      - { answer: answers/blame-the-order.sh, by: why }

  - id: fix
    title: Leave one owner
    body: |
      Make both subnets standalone, with `app` still behind its security group and all of it managed by
      Terraform. Azure is already as it should be, so a good fix changes **nothing** there: it only changes
      which resource answers for what.

      1. In `network.tf`, turn the inline block into an `azurerm_subnet`.
      2. That resource has no `security_group`. The table in the step before says what does the job.
      3. Plan. Terraform will offer to create things that Azure already has. How do you tell it that they exist?

      You will need the subnet's id:

      ```bash run
      az network vnet subnet show -g rg-orders --vnet-name vnet-orders -n app --query id -o tsv
      ```

      You are done when the plan is empty. Apply only a plan with `0 to add, 0 to change, 0 to destroy`.

      :::aside[Will removing the block delete the subnet?]
      No. With no `subnet` block at all, the network leaves its subnets alone. But `subnet = []` is a list
      with nothing in it, and asks Azure to delete every one.
      :::

      :::aside[Could both be inline instead?]
      Yes, and that passes too if nothing is lost. Give `endpoints` a block with all its settings, point the
      private endpoint at the same id, and make Terraform *forget* `azurerm_subnet.endpoints` without
      destroying it, with a `removed` block or `terraform state rm`. The price is that every later subnet has
      to be written in this one resource.
      :::
    hints:
      - id: subnet
        text: >-
          Copy `azurerm_subnet.endpoints` as a pattern for `azurerm_subnet.app`, with the name and range of the
          inline block and no service endpoint. Then delete the inline block.
      - id: association
        text: >-
          Add an `azurerm_subnet_network_security_group_association`. It takes a `subnet_id` and a
          `network_security_group_id`.
      - id: import
        text: |
          Both new resources need an import. The association is no object of its own in Azure, only a
          property of the subnet, so it is imported by the subnet's id too. Write one block like this for
          each, then plan and apply:

          ```hcl
          import {
            to = azurerm_subnet.app
            id = "{{fact.app_id}}"
          }
          ```
      - id: exists
        when: already exists
        text: >-
          "Already exists" means that Azure has the object and this resource's state does not. Do not delete
          or rename it to make room. Import it, with an `import` block or `terraform import`, by the id that
          the error quotes.
      - id: association-exists
        when: documentation for "azurerm_subnet_network_security_group_association"
        text: >-
          This time it is the association that already exists: the inline block attached the group long ago.
          Import the association as well, by the id of the subnet.
      - id: in-use
        when: InUseSubnetCannotBeDeleted
        text: >-
          Something still asks to delete `endpoints`: a `subnet` list on the network that leaves it out, or an
          `azurerm_subnet` that has left the code but not the state. Do not remove the private endpoint to get
          past this.
      - id: replacing
        when: must be replaced
        text: >-
          Do not apply this plan. Find the line marked `# forces replacement`, and give it the value that it
          has in Azure now.
    checks:
      - &one-owner
        id: one-owner
        goal: Each subnet has exactly one owner
        message: >-
          Either all subnets are `azurerm_subnet` resources in the state and the network has no `subnet` block,
          or all are inline and no standalone resource is left. A subnet that is in neither place is managed
          by nobody, even though the plan is empty.
        any:
          - all:
              - not: &inline
                  config: { address: '*azurerm_virtual_network.*', attribute: subnet }
              - state: { address: '*azurerm_subnet.*', id: { fact: app_id }, is: present }
              - state: { address: '*azurerm_subnet.*', id: { fact: endpoints_id }, is: present }
          - all:
              - *inline
              - state: { address: '*azurerm_subnet.*', is: absent }
              - state: { address: '*azurerm_subnet_network_security_group_association.*', is: absent }
      - &group-managed
        id: group-managed
        goal: Terraform manages the link between `app` and its security group
        message: >-
          The group is attached in Azure, but nothing in the state says so, and a rebuilt `app` would come up
          unprotected. Declare the association and import it.
        any:
          - state:
              address: '*azurerm_subnet_network_security_group_association.*'
              id: { fact: app_id }
              is: present
          - config: { address: '*azurerm_virtual_network.*', attribute: subnet.security_group }
          - config:
              address: '*azurerm_virtual_network.*'
              attribute: subnet
              refers_to: '*azurerm_network_security_group.*'
      - &still-managed
        id: still-managed
        goal: The rest is still managed
        message: >-
          The network, the security group and the private endpoint must stay in the state. Import what was
          forgotten, or rewind this step.
        all:
          - state: { address: '*azurerm_virtual_network.*', is: present }
          - state: { address: '*azurerm_network_security_group.*', is: present }
          - state: { address: '*azurerm_private_endpoint.*', is: present }
      - id: nothing-hidden
        goal: No changes to subnets are being ignored
        message: >-
          `ignore_changes` silences the conflict and leaves it in place. From then on an edit to that
          subnet, even to its security group, would do nothing. Take it out.
        not:
          any:
            - config: { address: '*azurerm_virtual_network.*', ignore_changes: subnet }
            - config: { address: '*azurerm_subnet*.*', ignore_changes: '*' }
      - &quiet-plan
        id: quiet-plan
        goal: The plan is empty
        message: The plan still has something to do. An `import` or `removed` block counts until it is applied.
        plan: { empty: true }
    success: Each subnet has one owner, the plan is empty, and the invoices never stopped.
    solution: answers/import-blocks.sh
    accepts: [answers/import-commands.sh, answers/all-inline.sh, answers/for-each.sh]
    rejects:
      - { answer: answers/clear-the-way.sh, by: endpoint-survives }
      - { answer: answers/recreate-app.sh, by: subnets-survive }
      - { answer: answers/inline-and-lose-settings.sh, by: storage-reachable }
      - { answer: answers/ignore-changes.sh, by: nothing-hidden }
      - { answer: answers/ignore-wrong-range.sh, by: nothing-hidden }
      - { answer: answers/declare-twice.sh, by: one-owner }
      - { answer: answers/orphan-app.sh, by: one-owner }
      - { answer: answers/skip-association.sh, by: group-managed }
      - { answer: answers/abandon-endpoint.sh, by: still-managed }

  - id: grow
    title: Ship the next change
    body: |
      Friday's change also looked fine until the run after it. So test your fix with the change that has been
      waiting: a subnet named `reports`, with the range `10.40.3.0/24`. Write it in the style that you chose.
      Any `import` or `removed` blocks have done their work, and can go.

      ```bash run
      terraform apply
      ```

      Then do what nobody did on Friday, and plan once more. With this flag the exit status is 0 only when
      there is nothing to do, so a pipeline can check it for you:

      ```bash run
      terraform plan -detailed-exitcode; echo "exit status $?"
      ```
    hints:
      - id: style
        text: >-
          If your subnets are standalone, add a third `azurerm_subnet`. If they are inline, add a third block.
          This one is new, so there is nothing to import.
      - id: mixed
        when: InUseSubnetCannotBeDeleted
        text: The two styles are mixed again. Write `reports` the same way as the other two.
      - id: range
        when: NetcfgSubnetRange
        text: A subnet must lie within `10.40.0.0/16`, and overlap no other. Check the range.
    checks:
      - id: reports-exists
        goal: Azure has the `reports` subnet
        message: Add a subnet named `reports` with the range `10.40.3.0/24`, and apply.
        cloud:
          call: az network vnet subnet show
          input: { resource-group: rg-orders, vnet-name: vnet-orders, name: reports }
          query: addressPrefix || addressPrefixes[0]
          equals: 10.40.3.0/24
      - id: reports-managed
        goal: Terraform manages `reports`
        message: All three subnets must be standalone resources in the state, or all three inline. Import what was forgotten.
        any:
          - state: { address: '*azurerm_subnet.*', count: 3 }
          - *inline
      - *one-owner
      - *group-managed
      - *still-managed
      - *quiet-plan
      - id: planned-again
        goal: You planned with `-detailed-exitcode`
        message: After the apply, run `terraform plan -detailed-exitcode`.
        command:
          program: terraform
          args: [plan, -detailed-exitcode]
          after: { program: terraform, args: [apply] }
    success: A new subnet, and an empty plan after it. The network can change again.
    solution: answers/add-reports.sh
    accepts: [answers/all-three-inline.sh]
    rejects:
      - { answer: answers/mix-again.sh, by: quiet-plan }
      - { answer: answers/forget-reports.sh, by: reports-managed }
      - { answer: answers/plan-before-apply.sh, by: planned-again }

recap:
  text: |
    An inline block claims the whole list that it belongs to, so it cannot share that list with standalone
    resources. Choose one style for each network. Changing style is a change of owner, not of infrastructure:
    import or forget, and expect a plan that adds, changes and destroys nothing.

    The same trap waits wherever a provider offers both styles: the rules of an Azure security group, the
    routes of a route table, the rules of an AWS security group. [Common errors](/articles/common-errors)
    lists more messages and where to look for their causes.
  commands:
    - { command: terraform plan -refresh-only, purpose: See what each resource finds when it reads the cloud }
    - { command: terraform import ADDRESS ID, purpose: Give an existing object to a resource }
    - { command: terraform state rm ADDRESS, purpose: Give up an object without destroying it }
    - {
        command: terraform plan -detailed-exitcode,
        purpose: 'After an apply, check that nothing is left to do',
      }
    - {
        command: az network vnet subnet list -g GROUP --vnet-name NETWORK,
        purpose: See what Azure really has,
      }
  concepts:
    - name: One owner
      text: Each real object belongs to one resource. Two owners undo each other's work at every apply.
    - name: Deletion inside an update
      text: A plan's last line counts resources. An update can still delete what is nested in one.
    - name: Association resource
      text: A resource that manages one link between two objects. In Azure it is often a property of one of them.
    - name: Follow-on error
      text: An error that only results from an earlier one. Mend the first before you believe the second.

reading:
  - title: The azurerm_virtual_network resource
    url: https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/virtual_network
  - title: The subnet and security group association
    url: https://registry.terraform.io/providers/hashicorp/azurerm/4.74.0/docs/resources/subnet_network_security_group_association
  - title: Import blocks
    url: https://developer.hashicorp.com/terraform/language/import
