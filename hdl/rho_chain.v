// held + chosen modulo 2^N, where the first comes from a register and the second from a few gates.
//
// A carry chain takes one operand past its LUT. If that is the register, the gates fit the LUT, and a bit costs one
// LUT and not two. Synthesis may swap the operands of a sum, so this is written as a difference.
`default_nettype none

module rho_chain #(
    parameter N = 1
) (
    input  wire [N-1:0] held,
    input  wire [N-1:0] chosen,
    output wire [N-1:0] sum
);
    // verilator lint_off UNUSED
    wire [N:0] odd = {held, 1'b0} - {~chosen, 1'b1};  // 2 (held + chosen) + 1
    // verilator lint_on UNUSED

    assign sum = odd[N:1];
endmodule

`default_nettype wire
