;redcode
;name Nettle
;author corelab
;strategy Paper: small and quick, with two streams of bombs in every copy.
;assert 1

hop     equ    1871
ahead   equ    700
behind  equ    2500
trail   equ    4500

start   spl    1
        spl    1
        spl    1
copy    spl    @copy, hop
        mov    }copy, >copy
        mov    sting, >ahead
        mov    sting, <behind
        mov    sting, }trail
        add.ab #hop, -3
        djn.f  -4, <trail
sting   dat    >1, }1

        end    start
