"""Run `rollwise` from a checkout, setting it up first if need be. Arguments are passed on."""

import sys

import environment

environment.prepare()
environment.become("-m", "rollwise", *sys.argv[1:])
