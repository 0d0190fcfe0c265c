format: 1
title: Upgrade the AWS provider from 5 to 6
summary: >-
  A live project has to move to a new major version of its provider. Bring the lock file, the code and
  the state across, and replace nothing.
language: en
minutes: 20
topic: providers
prerequisites: [version-conflict, already-exists]
next: [stuck-lock]
sandbox:
  stack: terraform-1.15
errors:
  - 'provider registry.terraform.io/hashicorp/aws: locked version selection 5.70.0 doesn''t match the updated version constraints "~> 6.0"'
  - 'Error: Most Recent Image Not Filtered'
story: |
  This project runs a parcel service: a relay that sends shipping labels to the carriers, and the API
  that shops ask where a parcel is. It was written for aws 5, and has been locked to 5.70.0 ever since.

  The modules that your team wants next all need aws 6, so today you upgrade. The customers must not
  notice. The relay has labels waiting on its disk, the carriers know only its address, and every shop
  has the API's URL in its code.

setup: setup.sh
remember:
  relay: { state: { address: aws_instance.relay, attribute: id } }
  image: { state: { address: aws_instance.relay, attribute: ami } }
  address: { state: { output: relay_address } }
  api: { state: { address: aws_api_gateway_rest_api.tracking, attribute: id } }
  url: { state: { output: tracking_url } }

guards:
  - id: relay-survives
    goal: The relay keeps running
    message: >-
      The relay `{{fact.relay}}` was stopped or destroyed. In production, labels stop going out, and a new
      instance would not have the ones that were waiting on its disk.
    cloud:
      call: ec2 describe-instances
      query: Reservations[].Instances[?State.Name=='running'][].InstanceId
      includes: { fact: relay }
  - id: address-survives
    goal: The relay keeps its address
    message: >-
      The address `{{fact.address}}` was released. In production, every carrier would have to change its
      firewall before another label got through.
    cloud:
      call: ec2 describe-addresses
      query: Addresses[].PublicIp
      includes: { fact: address }
  - id: stage-survives
    goal: The API keeps its URL
    message: >-
      The stage `live` was deleted. In production, every shop's request fails until it is back. What is in
      the way of a new resource can be imported.
    cloud:
      call: apigateway get-stages
      input: { restApiId: { fact: api } }
      query: item[].stageName
      includes: live

steps:
  - id: before
    title: Take stock on aws 5
    body: |
      Begin an upgrade from an empty plan. Then any change that you see later comes from the upgrade.

      ```bash run
      terraform plan
      ```

      The first apply with aws 6 rewrites the state in that version's format, so keep a copy:

      ```bash run
      terraform state pull > ~/before-upgrade.tfstate
      ```

      Now compare the plan's warnings with these entries from the provider's upgrade guide. Look for each
      in the code.

      | Where | What aws 6 changes |
      | --- | --- |
      | `aws_eip` | `vpc` is gone. Use `domain`, whose value is `"vpc"`. |
      | `aws_instance` | `cpu_core_count` and `cpu_threads_per_core` are gone. Use a `cpu_options` block, with `core_count` and `threads_per_core`. |
      | `aws_api_gateway_deployment` | `stage_name` and `invoke_url` are gone. They belong to an `aws_api_gateway_stage`. |
      | `data.aws_ami` | `most_recent` is an error unless the search is limited by owner or image id. |
    hints:
      - id: folded
        text: >-
          Terraform folds similar warnings into one. This shows each of them:
          `terraform validate -json | jq -r '.diagnostics[].snippet.code'`
    checks:
      - id: planned
        goal: You planned with aws 5
        message: Run `terraform plan`, and read its warnings.
        command: { program: terraform, args: [plan] }
      - id: copied
        goal: You kept a copy of the state
        message: Run `terraform state pull > ~/before-upgrade.tfstate`.
        file: { path: /home/student/before-upgrade.tfstate, includes: aws_instance }
      - id: warnings
        goal: You know how far to trust the warnings
        message: Look for each row of the table in the code, and then among the warnings.
        question:
          prompt: If you fixed everything that aws 5.70 warns of, would this code work with aws 6?
          choices:
            - id: all
              text: Yes, since a provider warns of all that its next major version will break
              feedback: >-
                Version 5.70 is older than many of those decisions. Does it say anything about the image
                search, or about `stage_name`?
            - { id: some, text: 'No, since the guide lists changes that 5.70 does not warn of' }
            - id: none
              text: It works already, since the plan is empty
              feedback: The plan is empty under aws 5. The lock file has kept aws 6 out so far.
          correct: [some]
    passes_with: fix
    success: >-
      The warnings are a start, and the guide is the list. At work, move to the last 5.x release first,
      since it warns of more.
    solution: answers/plan-on-5.sh
    rejects:
      - { answer: answers/trust-the-warnings.sh, by: warnings }

  - id: upgrade
    title: Move the lock file to aws 6
    body: |
      Two files hold the provider at aws 5. The constraint says which versions the code allows, and the
      lock file records the one that was chosen:

      ```bash run
      cat versions.tf .terraform.lock.hcl
      ```

      Change the constraint so that it allows aws 6, and neither aws 5 nor aws 7. Then see what Terraform
      makes of that, and get aws 6 installed:

      ```bash run
      terraform plan
      ```

      :::aside[What about the other providers?]
      `init -upgrade` moves every provider and module to the newest version that its constraint allows.
      This project has one. In a larger one, read the lock file's diff before you commit it.
      :::
    hints:
      - id: constraint
        text: With `~>`, only the last number that you wrote may grow. So `~> 6.0` allows any 6.x.
      - id: locked
        when: Inconsistent dependency lock file
        text: A plain `init` keeps to the locked version. Only `terraform init -upgrade` chooses afresh.
    checks:
      - id: installs
        goal: '`init` succeeds'
        message: >-
          The constraint and the lock file do not agree, or the lock file's checksums are another version's.
          Let `terraform init -upgrade` write that file.
        diagnostics: { command: init }
      - id: locked
        goal: The lock file holds aws 6
        message: >-
          The lock file does not hold aws 6. `init -upgrade` chooses only among the versions that the
          constraint in `versions.tf` allows.
        file: { path: .terraform.lock.hcl, matches: 'hashicorp/aws" \{\s+version\s+= "6\.' }
      - &limited
        id: limited
        goal: The constraint allows only aws 6
        message: >-
          The constraint must set both limits. The code will soon be of no use to aws 5, and aws 7 will
          have breaking changes of its own.
        all:
          # Blocked while the code does not load, when the script has nothing to say.
          - config: { address: '*' }
          - script: { run: checks/stays-on-6.sh }
    success: aws 6 is installed. The state and the cloud are untouched, so you could still go back.
    solution: answers/upgrade.sh
    accepts: [answers/state-both-limits.sh]
    rejects:
      - { answer: answers/only-change-constraint.sh, by: installs }
      - { answer: answers/edit-lock-file.sh, by: installs }
      - { answer: answers/drop-upper-limit.sh, by: limited }

  - id: fix
    title: Say the same thing in the words of aws 6
    body: |
      ```bash run
      terraform plan
      ```

      Work through the errors, until the plan **adds, changes and destroys nothing**. It may import. The
      code must still describe all that it did, and both outputs must keep their values. You need not
      apply yet.

      | Where | What aws 6 changes |
      | --- | --- |
      | `aws_eip` | `vpc` is gone. Use `domain`, whose value is `"vpc"`. |
      | `aws_instance` | `cpu_core_count` and `cpu_threads_per_core` are gone. Use a `cpu_options` block, with `core_count` and `threads_per_core`. |
      | `aws_api_gateway_deployment` | `stage_name` and `invoke_url` are gone. They belong to an `aws_api_gateway_stage`, which also takes `rest_api_id` and `deployment_id`. Its import id is `API-ID/STAGE-NAME`. |
      | `data.aws_ami` | `most_recent` is an error unless the search is limited by owner or image id. `owners` takes a list of accounts. |
    hints:
      - id: successors
        text: >-
          Deleting a line makes its error go away, and the plan may even be empty. But what would the code
          build next time? Give each argument's value to its successor.
      - id: owner
        when: Most Recent Image Not Filtered
        text: >-
          Anyone can publish an image under any name, and the newest would win. Ask whose image the relay
          runs: `aws ec2 describe-images --image-ids {{fact.image}} --query 'Images[].OwnerId'`
      - id: undecoded
        when: Failed to decode resource from state
        text: >-
          Leave the state alone. The plan stopped at its error before the provider had converted those
          resources, and the warning goes when the error does.
      - id: stage
        text: >-
          Under aws 5, the deployment made a stage on the side. It is in the cloud, but has no entry in the
          state: `aws apigateway get-stages --rest-api-id {{fact.api}}`
      - id: import
        when: will be created
        text: >-
          The stage exists, so AWS would refuse to create it. Add an `import` block, with `to` as the new
          resource's address and `id = "{{fact.api}}/live"`.
      - id: would-replace
        when: forces replacement
        text: >-
          Do not apply this. Find the argument that is marked `# forces replacement`, and make the code give
          it the value that it has now. A newer image can wait for a day of its own.
    checks:
      - id: plans
        goal: aws 6 can plan
        message: >-
          Terraform cannot plan yet. Some errors show only once the others are gone, and `validate` does not
          read data sources.
        diagnostics: { command: plan }
      - id: nothing-replaced
        goal: The plan adds, changes and destroys nothing
        message: >-
          An upgrade should leave the cloud as it is. Import what exists already, and give every argument the
          value that it has now.
        plan: { counts: { add: 0, change: 0, destroy: 0 } }
      - id: stage-managed
        goal: Terraform manages the stage `live`
        message: >-
          Without a resource for the stage, the code no longer describes the URL that the shops call, and no
          later deployment would reach them.
        plan: { address: '*aws_api_gateway_stage.*', attribute: stage_name, equals: live }
      - id: cores-kept
        goal: The code still limits the relay's cores
        message: >-
          The plan is quiet because Terraform accepts whatever the instance has. But the next relay built from
          this code would get four cores, and the licence allows two. Set `cpu_options`.
        all:
          - config: { address: '*aws_instance.*', attribute: cpu_options.core_count }
          - config: { address: '*aws_instance.*', attribute: cpu_options.threads_per_core }
      - id: trusted-image
        goal: A stranger's image cannot be chosen
        message: >-
          `allow_unsafe_filter` only silences the error. Anyone could still publish a newer image with a
          matching name, and your next apply would run it. Remove it, and name the image's owner.
        not: { config: { address: '*data.aws_ami.*', attribute: allow_unsafe_filter } }
      - id: same-outputs
        goal: Both outputs keep their values
        message: Other projects read `tracking_url` and `relay_address`. They must stay as they were.
        all:
          - plan: { output: tracking_url, equals: { fact: url } }
          - plan: { output: relay_address, equals: { fact: address } }
      - *limited
    success: The code is written for aws 6, and it describes the very objects that aws 5 made.
    solution: answers/adapt-code.sh
    accepts: [answers/pin-image-and-import-by-command.sh]
    rejects:
      - { answer: answers/create-stage-again.sh, by: nothing-replaced }
      - { answer: answers/only-validate.sh, by: plans }
      - { answer: answers/take-newer-ubuntu.sh, by: nothing-replaced }
      - { answer: answers/abandon-stage.sh, by: stage-managed }
      - { answer: answers/drop-cpu-settings.sh, by: cores-kept }
      - { answer: answers/allow-any-owner.sh, by: trusted-image }
      - { answer: answers/delete-stage-and-apply.sh, by: stage-survives }

  - id: prove
    title: Upgrade the state
    body: |
      A plan converts the old state only in memory. Apply to save it, and type `yes` if you are asked:

      ```bash run
      terraform apply
      ```

      Then see what aws 6 wrote. Among other things, each resource now records its `region`.

      ```bash run
      terraform state pull | diff ~/before-upgrade.tfstate -
      ```

      From here on, aws 5 may refuse this state. So commit the code and the lock file together, before a
      colleague or a pipeline plans.
    hints:
      - id: approve
        text: Terraform waits until you type `yes`. Any other answer cancels the run.
    checks:
      - id: state-upgraded
        goal: The state was written by aws 6, and holds the stage
        message: The state is not yet upgraded. Apply the plan.
        all:
          - state: { id: { fact: relay }, attribute: region, equals: us-east-1 }
          - state: { address: '*aws_api_gateway_stage.*', attribute: invoke_url, equals: { fact: url } }
      - id: quiet-plan
        goal: The plan is empty
        message: The plan still wants to change something.
        plan: { empty: true }
    success: The project runs on aws 6, with the same relay, the same address and the same URL.
    solution: answers/apply.sh
    rejects:
      - { answer: answers/replace-relay.sh, by: relay-survives }
      - { answer: answers/replace-address.sh, by: address-survives }

recap:
  text: |
    A major version changes how the code says things. It need not change the cloud. Start from an empty
    plan and a copy of the state, raise the constraint, and let `init -upgrade` move the lock file. Then
    follow the upgrade guide until the plan is quiet again, and apply to save the state.

    Do not just delete a line that no longer works, since an empty plan does not show what the code has
    stopped saying. Where one resource has become two, import the second. Leave every other change for
    another day.
  commands:
    - { command: terraform state pull, purpose: Copy the state before a new provider rewrites it }
    - {
        command: terraform init -upgrade,
        purpose: 'Choose versions afresh, and record them in the lock file',
      }
    - { command: terraform validate -json, purpose: 'List every warning, with none folded away' }
  concepts:
    - name: Breaking change
      text: A change after which working code fails or acts differently. Providers save them for major versions.
    - name: Deprecation
      text: A warning that an argument will go. Only releases made after that decision can give it.
    - name: State upgrade
      text: The provider's conversion of an older state. It is saved at the first apply, and has no reverse.

reading:
  - title: Upgrading to version 6 of the AWS provider
    url: https://registry.terraform.io/providers/hashicorp/aws/latest/docs/guides/version-6-upgrade
  - title: The dependency lock file
    url: https://developer.hashicorp.com/terraform/language/files/dependency-lock
  - title: Import blocks
    url: https://developer.hashicorp.com/terraform/language/import
