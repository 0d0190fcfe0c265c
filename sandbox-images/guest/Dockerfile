# The workspace image: the learner's tools plus the package's dist/guest, which changes far more often.
ARG BASE
FROM $BASE
# step: adding the guest programs
COPY guest /opt/tfgarden/guest
USER 0
# step: saving the providers' schemas
RUN /opt/tfgarden/bin/guest bake-schemas aws azurerm
USER 1000:1000
