; A scanner that looks at two cells in three cycles. From the first thing that it sees, it stuns the core and then clears it.
watcher_step equ ?step
watcher_aim equ ?far
watcher_gap equ ?4..20
watcher_trail equ ?far
watcher_start equ watcher_look
watcher dat     watcher_aim+watcher_gap, watcher_aim
watcher_kill dat 1, watcher_end-watcher+2
watcher_again spl #1, watcher_end-watcher+2
watcher_stun spl #2, watcher_end-watcher+2
watcher_seek add.f watcher_both, watcher
watcher_look sne.i *watcher, @watcher
        djn.f   watcher_seek, [<|{]watcher_trail
        mov.a   #watcher_stun-watcher, watcher
watcher_both spl #watcher_step, #watcher_step
watcher_sweep mov.i *watcher, >watcher
        mov.i   *watcher, >watcher
watcher_end djn.f watcher_sweep, [<watcher_trail|}watcher_both]
