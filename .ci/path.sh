# shellcheck shell=sh
# Puts what .ci/tools installs on PATH. The working folder must be the checkout.

editor_tools=$(realpath -m "${CORELAB_EDITOR_TOOLS:-target/editor-tools}")
# code-server's own Node stays behind the system's.
PATH=$PWD/target/python/bin:$PWD/target/tools/about/bin:$PWD/target/tools/mdbook/bin:$editor_tools/ed/bin:$PATH:$editor_tools/cs/bin
