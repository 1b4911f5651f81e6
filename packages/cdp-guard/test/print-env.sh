#!/bin/sh
env >&2
exit 1
