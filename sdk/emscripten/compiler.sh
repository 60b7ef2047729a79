#!/usr/bin/env bash
# Stands in for the compiler whose name it has, so that a Makefile or a script that is written for Linux makes a page.
set -eo pipefail
shopt -s extglob
port=$(dirname "$(readlink -f "$0")")/../pagecl.py
compiler=emcc
if [[ $0 == *++ ]]; then compiler=em++; fi

links=yes output=a.out arguments=()
while (($#)); do
  case $1 in
    -c | -S | -E | -M | -MM | -r | -shared | --version | -dump*) links= arguments+=("$1") ;;
    -o) shift && output=$1 given=(-o "$1") ;;
    -o*) output=${1#-o} given=("$1") ;;
    -march=* | -mtune=*) ;;
    *) arguments+=("$1") ;;
  esac
  shift
done

if [[ $links ]]; then given=(-o "${output%.@(exe|out|html)}.html"); fi
exec "$compiler" "--use-port=$port${PAGECL_OPTIONS:+:$PAGECL_OPTIONS}" -D__linux__ "${arguments[@]}" "${given[@]}"
