//! A time-travel debugger for any corelab machine.
