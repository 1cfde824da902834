# Read by a wrapper before it starts its runner, so that what the tests start runs without the harness.
PATH=${PATH%%"$harness/bin":*}${PATH#*"$harness/bin":}
case $PYTHONPATH in
  "$harness/python") unset PYTHONPATH ;;
  *) PYTHONPATH=${PYTHONPATH#"$harness/python":} ;;
esac
