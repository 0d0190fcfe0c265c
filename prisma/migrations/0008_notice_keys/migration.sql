-- The server acts on these notices, and now knows them by their keys. Any other is shown as it was stored.
UPDATE "Attempt" SET "notice" = known.key
FROM (VALUES
    ('stopped.displaced', 'You started another lesson, so this one was saved and paused to make room. Resume whenever you like.'),
    ('stopped.gone', 'This page was closed while you waited, so your turn went to someone else. Resume to join the queue again.'),
    ('stopped.left', 'Your turn was given up, and nothing is lost. Resume to join the queue again.'),
    ('stopped.life', 'The sandbox reached the longest time that one may run. Your work is saved: resume to carry on in a new one.'),
    ('notice.madeRoom', 'To make room for this lesson, the sandbox that you used least recently was saved and paused.')
) AS known (key, sentence)
WHERE "notice" = known.sentence;
