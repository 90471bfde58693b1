// x or -x modulo p, one tick later. x and the result are below p.
`default_nettype none

module rho_negator #(
    parameter K = 131
) (
    input  wire         clock,
    input  wire         tick,
    input  wire [K-1:0] p,
    input  wire         negate,
    input  wire [K-1:0] x,
    output reg  [K-1:0] result
);
    always @(posedge clock) if (tick) result <= negate && x != 0 ? p - x : x;
endmodule

`default_nettype wire
