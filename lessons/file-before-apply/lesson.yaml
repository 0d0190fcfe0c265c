format: 1
title: The file that is not there yet
summary: >-
  A project that works on one laptop fails on every fresh checkout, over a file that Terraform itself is
  meant to write. Find out why, and keep the signing key safe.
language: en
minutes: 12
topic: graph
prerequisites: [cycle-error]
next: [deferred-data-source]
errors:
  - 'Error: Invalid function argument'
  - 'Invalid value for "path" parameter: no file exists at "./out/release.pub"; this function works only with files that are distributed as part of the configuration source code'
story: |
  Terraform holds the key that signs your releases. It writes the public half to a file for the packaging
  job, and publishes it in a bucket, where customers fetch it to verify their downloads.

  For a year this ran on one laptop. Today it moved to the pipeline, with the same code and the same
  state, and it cannot even plan. A release is waiting. Whatever you do, the key must not change: every
  release so far was signed with it.

setup: setup.sh
remember:
  key_id:
    state: { address: tls_private_key.release, attribute: id }
  public_key:
    state: { address: tls_private_key.release, attribute: public_key_pem }

guards:
  - id: key-survives
    goal: The signing key stays the same, and stays published
    message: >-
      The signing key has left the state, or `release.pub` in the bucket no longer holds its public half.
      In production, customers can now verify none of your releases, or you cannot sign the next. A lost
      private key cannot be made again: rewind.
    all:
      - cloud:
          call: s3api get-object
          input: { Bucket: garden-downloads, Key: release.pub }
          query: Body
          equals: { fact: public_key }
      - state: { id: { fact: key_id }, is: present, workspace: default }

steps:
  - id: catch
    title: See what the pipeline sees
    body: |
      You have what the pipeline has: a fresh checkout, initialised, with the real state. Plan:

      ```bash run
      terraform plan
      ```

      Find out what the laptop had that this checkout lacks:

      ```bash run
      ls out; cat .gitignore; terraform state list
      ```

      Now read `main.tf`. One resource writes the file, and the one that reads it has a `depends_on` for the
      writer. That looks right.
    hints:
      - id: phases
        text: >-
          You only asked for a plan, and a plan writes no `local_file`. Yet something has already tried to
          open the file. What?
    checks:
      - id: planned
        goal: You ran a plan
        message: Run `terraform plan`, and read the error.
        command: { program: terraform, args: [plan] }
      - id: when
        goal: You found why `depends_on` does not help
        message: Which command gave the error, and does that command create anything?
        question:
          prompt: Why is the file missing when it is read, in spite of `depends_on`?
          choices:
            - id: path
              text: The writer and the reader use different paths
              feedback: Compare them. Both are `${path.module}/out/release.pub`.
            - id: race
              text: The two resources are created at the same time, and the reader wins
              feedback: Nothing was being created. The error came from a plan, and comes every time.
            - id: plan
              text: '`file()` runs as the code is evaluated, before anything is applied'
            - id: state
              text: The state lists the file, so Terraform will never write it again
              feedback: >-
                The provider notices that the file is gone, and would create it again. Terraform does not get
                that far.
          correct: [plan]
    passes_with: fix
    success: >-
      `depends_on` orders the apply, but `file()` has already run during the plan. The laptop only worked because
      an earlier run had left the file behind.
    solution: answers/read-the-error.sh
    rejects:
      - { answer: answers/blame-a-race.sh, by: when }

  - id: fix
    title: Publish the key without a leftover
    body: |
      Every run of the pipeline starts without `out/`, so putting the file there yourself helps only once.
      Repair the code, and **apply** it. It must:

      - work in one run on a fresh checkout;
      - still write `out/release.pub`, for the packaging job;
      - keep today's key, yet publish the new one in the same run if the key is ever replaced.

      Read the plan before you apply. It should not touch `tls_private_key.release`.

      ```bash run
      terraform plan
      ```
    hints:
      - id: origin
        text: Follow the text backwards from the bucket. Where was it before it was in the file?
      - id: no-detour
        text: >-
          Terraform already holds that text, as an attribute. A reference to an attribute is an edge, and can
          wait until apply when it has to.
      - id: attribute
        text: Give the object's `content` the same expression that `local_file.public_key` has for its own.
      - id: path-is-known
        when: local_file.public_key.filename is
        text: >-
          The file's *name* is known at once, so `file()` still runs during the plan. Refer to what is in the
          file, and not to where it is.
      - id: changed-under-it
        when: Provider produced inconsistent final plan
        text: >-
          The provider is not to blame. Your expression gave one answer during the plan, and another once the
          file was written. A fallback with `try` or `fileexists` does not make it wait.
    checks:
      - id: applied
        goal: 'It is applied: `out/release.pub` holds the key, and the plan is empty'
        message: >-
          The packaging job needs the public key in `out/release.pub`. Keep the resource that writes it, and
          apply until the plan is empty.
        all:
          - file: { path: out/release.pub, equals: { fact: public_key } }
          - plan: { empty: true }
      - id: fresh-checkout
        goal: It works on a fresh checkout, and when the key is replaced
        message: >-
          In a throwaway copy, we deleted `out/` and replaced the key, and your code did not cope. A file made
          by hand or with `-target` is gone on the next checkout, and `try` only hides that it is read too
          early.
        trial:
          cloud: copy
          script: checks/rotate.sh
          remember:
            new_key: { state: { address: '*tls_private_key.*', attribute: public_key_pem } }
          checks:
            - id: follows-the-key
              goal: The bucket and the file follow the key
              message: >-
                In a throwaway copy we replaced the key, and the bucket or the file kept an old one. Customers
                would reject every new release. A pasted copy, `ignore_changes`, or a `source` path with no
                hash gives Terraform no change to see.
              all:
                - cloud:
                    call: s3api get-object
                    input: { Bucket: garden-downloads, Key: release.pub }
                    query: Body
                    equals: { fact: new_key }
                - file: { path: out/release.pub, equals: { fact: new_key } }
    success: The key now reaches the bucket along an edge of the graph, whatever is lying on the disk.
    solution: answers/use-the-attribute.sh
    accepts: [answers/read-with-data.sh]
    rejects:
      - { answer: answers/fetch-by-hand.sh, by: fresh-checkout }
      - { answer: answers/commit-a-copy.sh, by: follows-the-key }
      - { answer: answers/fall-back-to-nothing.sh, by: key-survives }
      - { answer: answers/drop-the-file.sh, by: applied }

  - id: prove
    title: Be the next pipeline run
    setup: new-runner.sh
    body: |
      The next run has begun, and `out/` is gone again. Apply once, then compare what customers get with what
      the installer gets:

      ```bash run
      terraform apply
      ```

      ```bash run
      aws s3 cp s3://garden-downloads/release.pub - | diff - out/release.pub && echo same
      ```

      Last, rehearse the day when the key is replaced. This is **only a plan**. Use your own address if you
      renamed the key, and find `aws_s3_object` in the result:

      ```bash run
      terraform plan -replace=tls_private_key.release
      ```
    hints:
      - id: content
        text: Is the object in that plan at all? If so, what will its content be?
    checks:
      - id: written-again
        goal: '`out/release.pub` is back, and the plan is empty'
        message: Run `terraform apply`, and type `yes`.
        all:
          - file: { path: out/release.pub, equals: { fact: public_key } }
          - plan: { empty: true }
      - id: rotation
        goal: You read the rehearsal
        message: Run the plan with `-replace`, and look for the object.
        question:
          prompt: If the key were replaced, what would happen to the published object?
          choices:
            - id: nothing
              text: Nothing, until a second run finds the new file
              feedback: >-
                The old code would have done that, since `file()` read the old file. Look again: the object is
                in this plan.
            - { id: same-run, text: 'It would change in the same run, to a value known after apply' }
            - id: error
              text: The plan would fail, because the new key is not known yet
              feedback: An ordinary argument may be unknown in a plan. Terraform fills it in during the apply.
          correct: [same-run]
    success: Any checkout can now run it, and the release can ship with the key that customers know.
    solution: answers/run-afresh.sh
    rejects:
      - { answer: answers/expect-two-runs.sh, by: rotation }

recap:
  text: |
    `file()` and its relatives, such as `templatefile()` and `filemd5()`, read the disk as soon as their
    arguments are known. `depends_on` does not hold them back. Keep them for files that are there before
    Terraform starts, such as those in the repository.

    For anything that the same run produces, refer to the attribute of the resource that produces it. If
    only the file has the value, read it with a `local_file` data source that depends on the writer. Plan
    from a fresh checkout on every pull request, so that no leftover can hide the fault.
  commands:
    - { command: terraform plan, purpose: 'On a fresh checkout, show what rests on a leftover file' }
    - { command: terraform plan -replace=ADDRESS, purpose: 'Rehearse a replacement, and see what follows it' }
  concepts:
    - name: Function
      text: Part of an expression. It is worked out during the plan if its arguments are known.
    - name: Data source
      text: A node in the graph. Its read can wait until the resources that it depends on have been applied.

reading:
  - title: The file function
    url: https://developer.hashicorp.com/terraform/language/functions/file
  - title: Function calls, and when Terraform makes them
    url: https://developer.hashicorp.com/terraform/language/expressions/function-calls
  - title: The local_file data source
    url: https://registry.terraform.io/providers/hashicorp/local/latest/docs/data-sources/file
