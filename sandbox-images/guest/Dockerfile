# The workspace image: the learner's tools plus the package's dist/guest, which changes far more often.
ARG BASE
FROM $BASE
# step: adding the guest programs
COPY guest /opt/tfgarden/guest
