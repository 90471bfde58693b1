# Makes Valgrind report a division of or by a secret, on x86-64. The GNU assembler reads this before a compiler's
# output, and then follows each division with a branch on its quotient, which is poisoned if an operand was.
# A division leaves the flags undefined, so nothing else changes. The prefix only keeps a macro from calling itself.
.irp name, divb, divw, divl, divq, idivb, idivw, idivl, idivq
    .macro \name operand:vararg
        {nooptimize} \name \operand
        testb %al, %al
        .byte 0x74, 1  # jz over the nop, without a label
        nop
    .endm
.endr
