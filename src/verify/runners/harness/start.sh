# Read by the shell that runs a test command. Puts the wrappers on PATH, less those of programs that
# this machine lacks, and the hook on Python's path.
(
  set --
  for wrapper in "$harness"/bin/*; do
    command -v "${wrapper##*/}" >/dev/null || set -- "$@" "$wrapper"
  done
  command -p rm -f "$@"
)
printf '%s\n' "$PATH" >"$harness/path"
export PATH="$harness/bin:$PATH"
if [ -e "$harness/choice.json" ]; then
  export PYTHONPATH="$harness/python${PYTHONPATH:+:$PYTHONPATH}"
fi
unset harness
