# yaml-language-server: $schema=../../docs/lesson.schema.json
format: 1
title: Read the error, with libvirt
summary: >-
  The code for one virtual machine and its disk fails in four ways. Learn what each part of an error tells
  you, which command finds which fault, and which faults no command reports.
language: en
minutes: 25
topic: basics
next: [for-each-list, cycle-error]
sandbox:
  stack: terraform-1.15
  clouds: []
  image: tfgarden.local/libvirt:0.9.7
errors:
  - An argument named "format" is not expected here.
  - 'Inappropriate value for attribute "memory": a number is required.'
  - 'Error: Volume Creation Failed'
  - "Failed to create storage volume: storage volume 'thumbnails.qcow2' exists already"
story: |
  Your team's photo shop makes its thumbnails on `prototype`, a virtual machine that someone set up by
  hand. A colleague wrote the Terraform for its replacement, partly from an old blog post, and went on
  holiday before running it once.

  The host runs **libvirt**, which calls a machine a *domain*, a disk a *volume*, and the folder that holds
  the disks a *pool*. The provider and the daemon here are real, and yours alone. The machines are only
  defined, and have no system to boot. You can rewind any step.

setup: setup.sh

guards:
  - id: prototype-survives
    goal: The prototype keeps its disk
    message: >-
      The prototype has lost its disk, or is gone itself. In production, that disk was the only record of
      which orders were billed. A new volume with the same name starts empty.
    script: { run: checks/prototype-intact.sh }

frees:
  - { type: libvirt_volume, attribute: name, reason: The learner chooses a name that is not taken. }
  - {
      type: libvirt_domain,
      attribute: devices.disks.source,
      reason: A disk may be named by volume or by path.,
    }
  - {
      type: libvirt_domain,
      attribute: memory,
      reason: 'Any unit will do, and a check asks libvirt for the amount.',
    }
  - { type: libvirt_domain, attribute: memory_unit, reason: It goes with the amount. }

steps:
  - id: parts
    title: The parts of an error
    body: |
      You are in `~/tf-garden`, where `terraform init` has already installed the provider. Ask Terraform
      whether the code makes sense:

      ```bash run
      terraform validate
      ```

      There are two errors. Take them one at a time, beginning with `Unsupported argument`. Most errors have
      these four parts:

      ![An error in four parts: the summary, the location, the source line, and last the detail](pictures/parts-of-an-error.svg)

      **Read the last line first.** The summary is only a heading, which thousands of different mistakes
      share. The detail at the bottom is about yours. Then go up to the location, to see where to edit.

      Three commands find errors, and each sees more than the one before:

      | Command    | Looks at                                   | Changes anything? |
      | ---------- | ------------------------------------------ | ----------------- |
      | `validate` | The code alone: syntax, names and types    | No                |
      | `plan`     | Also the state, and the objects that it lists | No             |
      | `apply`    | Also whether libvirt accepts each request  | **Yes**           |
    hints:
      - id: quoted
        text: The last line of `Unsupported argument` has the argument's name in quotes.
      - id: table
        text: For the second question, see what the table says that `validate` looks at.
    checks:
      - id: validated
        goal: You ran `terraform validate`
        message: Run `terraform validate`, and read each error from the bottom up.
        command: { program: terraform, args: [validate] }
      - id: culprit
        goal: You answered the question about the last line
        message: The last line of `Unsupported argument` names it, in quotes.
        question:
          prompt: Which argument does Terraform not expect?
          correct: [format]
      - id: what-validate-proves
        goal: You know what `validate` can see
        message: Look at the first row of the table again.
        question:
          prompt: Suppose that `validate` succeeds. What do you know then?
          choices:
            - id: will-apply
              text: An apply will succeed
              feedback: It never asks libvirt, which can still refuse.
            - { id: fits-together, text: 'The code fits together, and no more' }
            - id: values-right
              text: The values are the right ones
              feedback: It knows whether a value is a number, but not whether it is the number that you meant.
          correct: [fits-together]
    passes_with: unknown-argument
    success: You know what is wrong and where, before opening a single file.
    solution: answers/read-it.sh
    rejects:
      - { answer: answers/trust-validate.sh, by: what-validate-proves }
      - { answer: answers/blame-the-value.sh, by: culprit }

  - id: unknown-argument
    title: An argument in the wrong place
    body: |
      `format = "qcow2"` was right until version 0.9 of the provider, and most examples on the web are older
      than that. The detail says "not expected **here**", so find out where it is expected now.

      The provider's **schema** lists every argument, for exactly the version that you have installed. Let
      `jq` search it:

      ```bash run
      terraform providers schema -json | jq -r '.provider_schemas[].resource_schemas.libvirt_volume | paths | select(index("format") and .[-2] == "attributes") | . - ["block", "attributes", "nested_type"] | join(".")'
      ```

      A *backing store* is another disk that this one would be laid over, and this disk is not encrypted. That
      leaves the disk's own format, and the one key inside it. In a path, each name but the last is an object, so
      `a.b.c` is written `a = { b = { c = "…" } }`.

      Move the format to where it belongs. Deleting the line would silence the error too, and give you a
      *raw* disk, which a machine that expects qcow2 cannot read.

      Click `main.tf line 6` in the error to open **Editor** at that line, or use nano:

      ```bash run
      nano main.tf
      ```

      ```bash run
      terraform validate
      ```

      You are done when only the error about the domain is left.

      :::aside[A mistake with no error]
      Terraform refuses an unknown argument, but silently drops an unknown key inside an object. Leave out a
      level or misspell one, and `validate` is content while the setting does nothing. Follow the path exactly.
      :::
    hints:
      - id: read-the-path
        text: The path is `target.format.type`. So `target` holds `format`, which holds `type`.
      - id: the-object
        text: |
          Inside `libvirt_volume.worker`, replace the line with this:

          ```hcl
          target = {
            format = { type = "qcow2" }
          }
          ```
      - id: equals
        when: Did you mean to define argument
        text: Read the last line again. `target` is an argument and not a block, so it needs an `=`.
      - id: one-more-level
        when: object required
        text: '`format` is an object too. The text `"qcow2"` goes in its `type`.'
    checks:
      - id: volume-accepted
        goal: Terraform has no more to say about the volume
        message: '`terraform validate` still finds an error in the volume. Read its last line.'
        not: { diagnostics: { command: validate, error: in resource "libvirt_volume" } }
      - id: format-kept
        goal: The volume is still qcow2
        message: >-
          Applied to a copy of the host, the code does not make a qcow2 volume. The format must be at
          `target.format.type`, spelt exactly so. Without it, libvirt makes a raw disk.
        trial:
          cloud: copy
          script: checks/apply.sh
          checks:
            - &qcow2
              id: qcow2
              message: The volume's format must be qcow2.
              state: { address: '*libvirt_volume.*', attribute: target.format.type, equals: qcow2 }
    success: The volume is sound. When an example and the schema disagree, the schema is right.
    solution: answers/format-in-target.sh
    accepts: [answers/mend-all-three.sh]
    rejects:
      - { answer: answers/drop-format.sh, by: format-kept }
      - { answer: answers/skip-a-level.sh, by: format-kept }
      - { answer: answers/target-as-block.sh, by: volume-accepted }

  - id: undeclared-reference
    title: A volume that is not declared
    body: |
      Now the other error. Last line first:

      ```bash run
      terraform validate
      ```

      A reference reads `TYPE.NAME.ATTRIBUTE`. `TYPE` and `NAME` must be the two labels of a `resource` block
      in the same folder. That name is Terraform's own, and has nothing to do with what libvirt calls the
      object. See which ones are declared:

      ```bash run
      grep -n '^resource' *.tf
      ```

      Give the machine the volume that the project already has. Keep it a reference: that is how Terraform
      knows to make the disk first, and how the machine follows if the disk's name changes.

      If you then get a *different* error, you have made progress.
    hints:
      - id: compare
        text: Compare the two quoted words in the error's last line with the volume's labels.
      - id: the-name
        text: The block is named `worker`, and the reference says `disk`. Write `libvirt_volume.worker.name`.
      - id: attribute
        when: Unsupported attribute
        text: Terraform has found the resource now, but not the last part of the reference. That is `.name`.
    checks:
      - id: declared
        goal: Every reference points at something
        message: '`terraform validate` does not get past the reference yet. Read its last line.'
        all:
          - not: { diagnostics: { command: validate, error: Reference to undeclared } }
          - not: { diagnostics: { command: validate, error: Unsupported attribute } }
      - id: still-a-reference
        goal: The machine refers to the volume
        message: >-
          The domain must get its disk from the volume's resource. Pasted text is right only until someone
          renames the volume.
        config: { address: '*libvirt_domain.*', attribute: devices, refers_to: '*libvirt_volume.*' }
      - id: follows-the-volume
        goal: Its disk is the volume that was there
        message: >-
          The code was applied to a copy of the host, with the volume renamed. The machine should have followed
          it. Declaring a second volume satisfies Terraform too, but leaves a disk that nothing uses.
        trial:
          cloud: copy
          script: checks/apply.sh
          checks:
            - id: attached
              message: The machine's disks must be just the project's volumes.
              script: { run: checks/own-disk.sh }
    success: >-
      Terraform looks at a resource's values only once its references are sound, so one error can hide another.
      After every fix, run the command again.
    solution: answers/correct-reference.sh
    accepts: [answers/rename-block.sh, answers/disk-by-path.sh]
    rejects:
      - { answer: answers/paste-name.sh, by: still-a-reference }
      - { answer: answers/refer-to-the-pool.sh, by: follows-the-volume }
      - { answer: answers/id-as-name.sh, by: follows-the-volume }
      - { answer: answers/another-pool.sh, by: follows-the-volume }
      - { answer: answers/second-volume.sh, by: follows-the-volume }

  - id: wrong-type
    title: A value of the wrong type
    body: |
      Here is the error that was hiding:

      ```bash run
      terraform validate
      ```

      The quotes are not the fault. Terraform converts between simple types when it safely can, and says
      nothing: `"512"` would become the number 512, but `"512MB"` is no number at all.

      So the unit has to go. But then, 512 *what*? Ask the schema before you guess:

      ```bash run
      terraform providers schema -json | jq '.provider_schemas[].resource_schemas.libvirt_domain.block.attributes | {memory, memory_unit} | map_values({type, description})'
      ```

      Where no unit is given, libvirt counts in **KiB**. It also knows `MiB`, `GiB`, `MB` and `GB`.

      Get a plan with no error, for a machine with 512 MiB of memory. Do not apply yet.

      ```bash run
      terraform plan
      ```
    hints:
      - id: two-arguments
        text: The amount and its unit are two arguments. With the amount alone, 512 is half of one MiB.
      - id: the-value
        text: Write `memory = 512`, and on the next line `memory_unit = "MiB"`.
    checks:
      - id: plans
        goal: Terraform can plan
        message: '`terraform plan` still fails. Read its last line.'
        diagnostics: { command: plan }
      - id: enough-memory
        goal: The machine would have 512 MiB
        message: >-
          Applied to a copy of the host, the code does not give the machine 512 MiB. An error that has gone
          does not show that the value is right: without `memory_unit`, the amount is in KiB.
        trial:
          cloud: copy
          script: checks/apply.sh
          checks:
            - id: amount
              message: 512 MiB is 524288 KiB.
              script: { run: checks/memory.sh }
    success: A clean plan. Terraform has now found all that it can without trying.
    solution: answers/number-and-unit.sh
    accepts: [answers/kibibytes.sh, answers/megabytes.sh]
    rejects:
      - { answer: answers/bare-number.sh, by: enough-memory }
      - { answer: answers/another-suffix.sh, by: plans }
      - { answer: answers/fewer-processors.sh, by: nothing-else-changes }

  - id: already-exists
    title: It exists already
    body: |
      Now the third command. Read the plan, and type `yes`:

      ```bash run
      terraform apply
      ```

      This error comes from libvirt. Its last line is a chain, with the provider's words put in front of the
      cause, so read **the end of the chain** first.

      Only an apply could show it. Terraform knows what exists from its **state**, the record of the objects
      that it manages, and a plan asks libvirt about those alone. `virsh` sees the whole host. Find out whose
      volume that is, and whether it holds anything:

      ```bash run
      virsh list --all --title
      ```

      ```bash run
      virsh domblklist prototype
      ```

      ```bash run
      grep -ao 'order.*' ~/pool/thumbnails.qcow2
      ```

      | The existing volume                              | What to do                                            |
      | ------------------------------------------------ | ----------------------------------------------------- |
      | Is a leftover that you know to be empty and unused | **Delete** it with `virsh vol-delete`, and apply again |
      | Belongs to something else                        | Leave it, and give yours **another name**             |
      | Is a mystery                                     | Ask. A deletion cannot be undone                      |

      Get the new machine defined, with a disk of its own, and with nothing left to apply.

      :::aside[Why not import it?]
      `terraform import` writes an existing object into the state. That is the answer when the object is the very
      one that your code describes. Here it would give two machines one disk, and the next `terraform destroy`
      would take the prototype's records with it. Version 0.9.7 of this provider also cannot import a volume: it
      says that the object does not exist, though it does.
      :::
    hints:
      - id: which-row
        text: The prototype uses that volume, and keeps billing records on it. This is the table's second row.
      - id: the-name
        text: >-
          Change the volume's `name`, to `thumbnails-worker.qcow2` for example, and apply. The domain follows, since
          it holds a reference.
      - id: no-import
        when: Cannot import non-existent remote object
        text: Your id may well be right, but this version cannot import a volume. Nor should you want this one.
      - id: no-update
        when: Storage volumes cannot be updated
        text: >-
          A volume cannot change once it is made. Yours is still empty, so have it made anew with
          `terraform apply -replace=libvirt_volume.worker`.
    checks:
      - id: own-disk
        goal: The new machine has a disk of its own
        message: >-
          `thumbnails-worker` must be defined, with a volume that Terraform has made for it. Two machines that
          write to one disk would ruin it.
        script: { run: checks/own-disk.sh }
      - <<: *qcow2
        goal: The disk is qcow2
      - id: memory
        goal: The machine has 512 MiB
        message: '`virsh dominfo thumbnails-worker` should show 524288 KiB of memory.'
        script: { run: checks/memory.sh }
      - id: sizes
        goal: It has 2 processors and a disk of 2 GiB
        message: On the host, the machine must be as your colleague's code describes it.
        script: { run: checks/sizes.sh }
      - id: quiet-plan
        goal: Everything is applied
        message: The plan still has something to do. Read it, and apply.
        plan: { empty: true }
    success: The new machine is ready, and the billing records never moved.
    solution: answers/another-name.sh
    accepts: [answers/move-the-old-disk.sh]
    rejects:
      - { answer: answers/delete-volume.sh, by: prototype-survives }
      - { answer: answers/share-the-disk.sh, by: own-disk }
      - { answer: answers/only-the-volume.sh, by: quiet-plan }
      - { answer: answers/shrink-by-hand.sh, by: memory }
      - { answer: answers/resize-by-hand.sh, by: sizes }
      - { answer: answers/processor-by-hand.sh, by: sizes }

recap:
  text: |
    Read an error from its end: the detail says what is wrong, and the location where. Run `validate`, then
    `plan`, then `apply`, and after each fix run the command again, since one error can hide another. An error
    that has gone is not yet a repair: a dropped key and a bare `512` are both valid.

    For the next one that you meet, keep [the table of common errors](/articles/common-errors) at hand.
  commands:
    - { command: terraform validate, purpose: 'Check syntax, names and types, without libvirt' }
    - { command: terraform providers schema -json, purpose: Find where an argument belongs }
    - { command: virsh list --all, purpose: 'List the machines, also those that Terraform does not know' }
    - { command: virsh domblklist DOMAIN, purpose: See which disks a machine uses }
    - { command: virsh dominfo DOMAIN, purpose: See what libvirt made of your values }
  concepts:
    - name: Schema
      text: A provider's own list of its resources, with their arguments and types, for one version.
    - name: Reference
      text: '`TYPE.NAME.ATTRIBUTE`. It passes a value along, and tells Terraform what to make first.'
    - name: Type conversion
      text: A string becomes a number by itself only if all of it is a number, with no unit.
    - name: State
      text: Terraform's record of the objects that it manages. A plan is blind to any other.

reading:
  - title: Troubleshoot Terraform
    url: https://developer.hashicorp.com/terraform/tutorials/configuration-language/troubleshooting-workflow
  - title: The libvirt provider
    url: https://github.com/dmacvicar/terraform-provider-libvirt
  - title: A domain's memory in libvirt
    url: https://libvirt.org/formatdomain.html#memory-allocation
