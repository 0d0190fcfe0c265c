format: 1
title: Find the lost bucket notifications
summary: >-
  Two workers wait for uploads to one bucket, and only one hears of them at a time. Each apply succeeds,
  and each next plan has an update again. Get both their events.
language: en
minutes: 16
topic: drift
prerequisites: [flapping-rules]
next: [timestamp-tags]
errors:
  - '# aws_s3_bucket_notification.thumbnails will be updated in-place ~ queue {'
views_from: { comparison: inspect }
story: |
  Customers upload photos and invoices to one bucket. For a year, S3 has told a queue of each new photo, and a
  worker has made its thumbnail. This morning finance added the same for invoices. Their apply went through,
  and their test invoice was booked.

  Now support has a complaint: a customer's new photo has no thumbnail. The worker is healthy and its queue
  is empty. Nobody has touched the thumbnail code, yet the plan wants to update it.

setup: setup.sh
remember:
  photo:
    cloud: &photo
      call: s3api head-object
      input: { Bucket: garden-uploads, Key: photos/fern.jpg }
      query: ETag
  invoice:
    cloud: &invoice
      call: s3api head-object
      input: { Bucket: garden-uploads, Key: invoices/1041.pdf }
      query: ETag
  thumbnails_url:
    cloud: { call: sqs get-queue-url, input: { QueueName: thumbnails }, query: QueueUrl }
  invoices_url:
    cloud: { call: sqs get-queue-url, input: { QueueName: invoices }, query: QueueUrl }

guards:
  - id: uploads-survive
    goal: The customers' files are kept
    message: >-
      `photos/fern.jpg` or `invoices/1041.pdf` has been deleted or overwritten with something else. In
      production, that was a customer's only copy.
    all:
      - cloud: { <<: *photo, equals: { fact: photo } }
      - cloud: { <<: *invoice, equals: { fact: invoice } }
  - id: someone-listens
    goal: The bucket's notifications are never wiped
    message: >-
      The bucket now notifies no queue at all. Destroying any `aws_s3_bucket_notification` empties the bucket's
      whole configuration, whoever wrote it. In production, every upload from now on goes unannounced. Rewind,
      and apply no plan that destroys one.
    cloud:
      call: s3api get-bucket-notification-configuration
      input: { Bucket: garden-uploads }
      query: length(QueueConfigurations || `[]`)
      greater_than: 0

steps:
  - id: reproduce
    title: Apply the obvious cure
    body: |
      The plan offers to put the thumbnails right. Read what it would change, and from what. Then type `yes`:

      ```bash run
      terraform apply
      ```

      That should be the end of it. Make sure:

      ```bash run
      terraform plan
      ```
    hints:
      - id: names
        text: >-
          Compare the line that starts with `# aws_` in the two plans. Then compare the values on each side
          of the arrows.
    checks:
      - id: applied
        goal: You ran an apply
        message: Run `terraform apply`, type `yes`, and then plan again.
        command: { program: terraform, args: [apply] }
      - id: next-plan
        goal: You read the next plan
        message: Look at which resource the second plan names.
        question:
          prompt: What does the plan after the apply want to do?
          choices:
            - id: same
              text: The same update again, so the apply had no effect
              feedback: It looks alike, but read the resource's name and the direction of the arrows.
            - { id: other, text: 'Update the other notification, which now has the values of the first' }
            - id: nothing
              text: Nothing
              feedback: Its last line says `1 to change`.
          correct: [other]
    passes_with: fix
    success: >-
      Mending the thumbnails broke the invoices. Two resources with different names seem to be reading and
      writing the same thing.
    solution: answers/apply-and-plan.sh
    rejects:
      - { answer: answers/same-update.sh, by: next-plan }

  - id: inspect
    title: See what S3 keeps
    body: |
      The code has two notifications. Ask S3 how many it has:

      ```bash run
      aws s3api get-bucket-notification-configuration --bucket garden-uploads
      ```

      A resource's `id` tells you which real object it stands for. Compare the two:

      ```bash run
      terraform show -json | jq -r '.values.root_module.resources[] | select(.type == "aws_s3_bucket_notification") | "\(.address) \(.values.id)"'
      ```

      S3 has just two calls for notifications: the `get` that you used, and a `put` that takes the same
      document. It has no call to add one entry, and none to delete one. Work out what the provider must do
      with only those.
    hints:
      - id: same-id
        text: Both resources have the same id, and it names neither queue. What does it name?
      - id: destroy
        text: >-
          To destroy, the provider can only `put` a document. A resource knows nothing of the other one.
          Which document means "no notifications"?
    checks:
      - id: asked-s3
        goal: You read the live configuration
        message: Run `aws s3api get-bucket-notification-configuration --bucket garden-uploads`.
        command: { program: aws, args: [s3api, get-bucket-notification-configuration] }
      - id: what-it-owns
        goal: You know what the resource stands for
        message: Look at the id of each resource.
        question:
          prompt: What does one `aws_s3_bucket_notification` manage?
          choices:
            - id: entry
              text: One entry in the bucket's list, picked by the `id` in its `queue` block
              feedback: Those ids differ already. If they kept the entries apart, S3 would show two.
            - { id: document, text: The bucket's whole notification configuration }
            - id: queue
              text: The one queue that S3 allows each bucket to notify
              feedback: '`QueueConfigurations` is a list. S3 can notify several queues.'
          correct: [document]
      - id: on-destroy
        goal: You know what a destroy would do
        message: Think of what the provider can send when it has only `put`.
        question:
          prompt: What would destroying just one of the two resources remove?
          choices:
            - id: own
              text: Only the entry for its own queue
              feedback: That would need a call that deletes one entry, or a merge. The provider does neither.
            - id: nothing
              text: Nothing, as long as the other resource exists
              feedback: Terraform does not know that the two stand for one object.
            - { id: everything, text: Every notification of the bucket }
          correct: [everything]
    passes_with: fix
    success: >-
      A bucket has one notification configuration. Each resource overwrites all of it, so the last to write
      wins. And destroying either one writes an empty configuration.
    solution: answers/ask-s3.sh
    rejects:
      - { answer: answers/one-entry-each.sh, by: what-it-owns }

  - id: fix
    title: Let both queues hear
    body: |
      Change the code and apply it, so that this bucket notifies both queues and the plan stays empty:

      | Queue | Is told of every new object that |
      | --- | --- |
      | `thumbnails` | starts with `photos/` |
      | `invoices` | starts with `invoices/` and ends in `.pdf` |

      The workers read S3's own messages, so S3 must go on sending straight to the queues. Uploads keep
      coming while you work. Before you apply, look at the plan's last line, and remember what a destroy does here:

      ```bash run
      terraform plan
      ```
    hints:
      - id: one
        text: One object in AWS needs one resource in the code. Can that resource hold more than one `queue` block?
      - id: spare
        text: >-
          Once one resource has both blocks, the other is spare. Deleting its code plans a destroy. You want
          Terraform to *forget* it.
      - id: forget
        text: >-
          Put both `queue` blocks in one resource, and delete the other resource's block. Then run
          `terraform state rm` with the deleted one's address, or write a `removed` block for it with
          `destroy = false` in its `lifecycle` (OpenTofu 1.9 takes no `lifecycle` there).
          Apply a plan that has `0 to destroy`.
      - id: will-destroy
        when: will be destroyed
        text: >-
          Do not apply a plan that destroys a notification. That wipes the bucket's whole configuration, and
          may do so after the other resource has written its own. Take the spare one out of the state instead.
    checks:
      - &both-live
        id: both-live
        goal: Applied, the bucket notifies both queues
        message: >-
          S3 must have one entry for each queue, with the events and filters that its team wrote. A queue that
          is left out hears nothing, and one that loses a filter gets files that it cannot handle.
        cloud:
          call: s3api get-bucket-notification-configuration
          input: { Bucket: garden-uploads }
          query: >-
            sort((QueueConfigurations || `[]`)[].join(' ', [QueueArn, join(',', Events),
            join(' ', sort(Filter.Key.FilterRules[?Value].Value || `[]`))]))
          equals:
            - arn:aws:sqs:us-east-1:000000000000:invoices s3:ObjectCreated:* .pdf invoices/
            - arn:aws:sqs:us-east-1:000000000000:thumbnails s3:ObjectCreated:* photos/
      - &one-owner
        id: one-owner
        goal: The bucket and its configuration each have one owner
        message: >-
          The state must hold the bucket, and exactly one `aws_s3_bucket_notification`. Two will fight again at
          the next edit, even if they agree today. With none, nothing would restore the notifications.
        all:
          - state: { address: '*aws_s3_bucket_notification.*', count: 1 }
          - state: { address: '*aws_s3_bucket.*', id: garden-uploads, is: present }
      - id: no-gap
        goal: No upload could be missed on the way
        message: >-
          A notification has left the state, and we see no `state rm` and no `removed` block that forgets it. If an apply destroyed
          it, that emptied the bucket's configuration until the next write, and uploads in between went unannounced.
          Rewind, and make Terraform forget it instead. If you used a `removed` block, keep it until this step passes.
        any:
          - state: { address: '*aws_s3_bucket_notification.*', count: 2 }
          - command:
              { program: terraform, args: [state, rm, '*aws_s3_bucket_notification*'], without: [-dry-run] }
          - config: { removed: { from: '*aws_s3_bucket_notification.*', destroy: false } }
          # Under OpenTofu 1.9, a removed block always forgets.
          - all:
              - config: { removed: { from: '*aws_s3_bucket_notification.*' } }
              - file: { path: .terraform.lock.hcl, includes: opentofu }
      - id: nothing-hidden
        goal: No changes are ignored
        message: >-
          `ignore_changes` silences the plan, which was the only thing to notice that a queue had been cut
          off. Take it out.
        not:
          config: { address: '*aws_s3_bucket_notification.*', ignore_changes: '*' }
      - &quiet-plan
        id: quiet-plan
        goal: The plan is empty
        message: The plan still wants to do something. Read it, and apply it if it destroys nothing.
        plan: { empty: true }
    success: One resource writes the whole configuration, both queues are in it, and the plan is empty.
    solution: answers/merge-and-forget.sh
    accepts: [answers/dynamic-and-removed.sh]
    rejects:
      - { answer: answers/both-in-both.sh, by: one-owner }
      - { answer: answers/ignore-queue.sh, by: nothing-hidden }
      - { answer: answers/drop-invoices.sh, by: both-live }
      - { answer: answers/destroy-spare.sh, by: someone-listens }
      - { answer: answers/merge-and-destroy.sh, by: no-gap }
      - { answer: answers/removed-and-destroyed.sh, by: no-gap }
      - { answer: answers/start-afresh.sh, by: uploads-survive }

  - id: prove
    title: Prove it, and catch up
    setup: drain-queues.sh
    remember:
      photo_written:
        cloud: { <<: *photo, query: LastModified }
      thumbnails_url:
        cloud: { call: sqs get-queue-url, input: { QueueName: thumbnails }, query: QueueUrl }
    body: |
      The workers have emptied their queues, and are paused for your test. Upload an invoice, and see who is
      told:

      ```bash run
      echo 'invoice 1042' | aws s3 cp - s3://garden-uploads/invoices/1042.pdf && ./peek.sh
      ```

      The customer is still waiting for a thumbnail. That photo arrived while its queue was cut off, and S3
      does not send an event later for an upload that matched nothing at the time. Find the photo:

      ```bash run
      aws s3 ls --recursive s3://garden-uploads
      ```

      Make S3 announce it to `thumbnails`, without changing its content. `./peek.sh` shows whether that worked.
    hints:
      - id: created
        text: Writing to a key counts as `ObjectCreated`, even if the key is already there.
      - id: again
        text: Download `photos/fern.jpg` with `aws s3 cp`, and upload that file to the same key.
    checks:
      - id: new-invoice
        goal: You uploaded a new invoice, and looked in the queues
        message: Upload a new file whose key starts with `invoices/` and ends in `.pdf`. Then run `./peek.sh`.
        all:
          - cloud:
              call: s3api list-objects-v2
              input: { Bucket: garden-uploads, Prefix: invoices/ }
              query: length(Contents[?ends_with(Key, '.pdf')])
              greater_than: 1
          - command: { program: aws, args: [sqs, receive-message] }
      - id: photo-resent
        goal: The missed photo has been announced
        message: >-
          Write `photos/fern.jpg` again, with the same content, so that S3 sends its event. Leave the message
          in `thumbnails` for the worker.
        all:
          - not:
              cloud: { <<: *photo, query: LastModified, equals: { fact: photo_written } }
          - cloud:
              call: sqs get-queue-attributes
              input: { QueueUrl: { fact: thumbnails_url }, AttributeNames: [All] }
              query: >-
                sum([to_number(Attributes.ApproximateNumberOfMessages),
                to_number(Attributes.ApproximateNumberOfMessagesNotVisible)])
              greater_than: 0
      - *both-live
      - *one-owner
      - *quiet-plan
    success: >-
      Both queues hear of their own uploads, and the missed photo is on its way. In production you would do the
      same for every file that arrived while its queue was cut off, invoices included.
    solution: answers/upload-and-resend.sh
    rejects:
      - { answer: answers/resend-and-purge.sh, by: photo-resent }

recap:
  text: |
    Some resources stand for a setting that their parent has only one of. A bucket's notifications are like
    that, and so are its policy and its lifecycle rules. Terraform lets you declare two, and each then
    overwrites the other. The signs are an update that moves from one resource to another, and two resources
    with the same `id`.

    Keep one such resource beside its bucket, and let other teams add to a list that it reads. Where the
    listeners live in separate projects, send the bucket's events to EventBridge, where each can have a rule
    of its own. Remove a spare resource by forgetting it, since a destroy clears the setting for everyone.
  commands:
    - command: aws s3api get-bucket-notification-configuration --bucket BUCKET
      purpose: See whom a bucket really notifies
    - { command: terraform state rm ADDRESS, purpose: Forget a resource without destroying its object }
    - { command: terraform plan, purpose: 'Straight after an apply, show whether the result has settled' }
  concepts:
    - name: One object, one resource
      text: Terraform assumes that no two resources manage the same real object. It does not check.
    - name: Forgetting
      text: Taking a resource out of the state, with `state rm` or a `removed` block, and leaving AWS as it is.

reading:
  - title: The aws_s3_bucket_notification resource
    url: https://registry.terraform.io/providers/hashicorp/aws/5.70.0/docs/resources/s3_bucket_notification
  - title: S3's PutBucketNotificationConfiguration call
    url: https://docs.aws.amazon.com/AmazonS3/latest/API/API_PutBucketNotificationConfiguration.html
  - {
      title: The terraform state rm command,
      url: 'https://developer.hashicorp.com/terraform/cli/commands/state/rm',
    }
