answer culprit qcow2
