# The workspace image: the learner's tools plus the package's dist/guest, which changes far more often.
ARG BASE
FROM $BASE
USER 0
# This build of Node compiles its own library at every start, unless it is given a snapshot that has it compiled.
# step: preparing Node
RUN /opt/tfgarden/libexec/node --snapshot-blob /opt/tfgarden/libexec/node.snapshot --build-snapshot /dev/null
# Before the other guest programs, so that a change to them does not repeat it.
COPY guest/bake-schemas.mjs /opt/tfgarden/guest/
# step: saving the providers' schemas
RUN /opt/tfgarden/libexec/node /opt/tfgarden/guest/bake-schemas.mjs aws azurerm
COPY bin /opt/tfgarden/bin
RUN cd /opt/tfgarden/bin && chmod 755 launcher provider start-broker
RUN chmod 755 /opt/tfgarden/bin/git-remote-garden \
 && ln -s /opt/tfgarden/bin/git-remote-garden /usr/lib/git-core/ \
 && /usr/bin/git config --system include.path /run/tfgarden/modules/gitconfig
# step: adding the guest programs
COPY guest /opt/tfgarden/guest
USER 1000:1000
# The first process. It lets go of the engine's pipes, since a learner could fill them through /proc/1/fd, and
# draining them is work that no limit of the sandbox's covers. With SIGCHLD ignored, the kernel reaps orphans.
CMD ["/bin/sh", "-c", "exec env --ignore-signal=CHLD /opt/tfgarden/libexec/garden-idle infinity >/dev/null 2>&1"]
# A first process gets no signal that it has no handler for, so a stopping engine would wait in vain.
STOPSIGNAL SIGKILL
