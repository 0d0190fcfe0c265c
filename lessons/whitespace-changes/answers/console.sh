echo 'jsonencode({ scheduled_time = "<aws.scheduler.scheduled-time>" })' | terraform console
answer escape '\u003c'
