#!/bin/sh
for script; do
  memproof triton "$script" --target "$(sed -n 's/^# TARGET: //p' "$script")" |
    grep "refuted (value) at $(sed -n 's/^# PASS: //p' "$script")$" || { echo "$script holds"; exit 1; }
done
