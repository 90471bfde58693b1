// x + y or x - y modulo p, one tick later. Both operands and the result are below p.
`default_nettype none

module rho_adder #(
    parameter K = 131
) (
    input  wire         clock,
    input  wire         tick,
    input  wire [K-1:0] p,
    input  wire         subtract,
    input  wire [K-1:0] x,
    input  wire [K-1:0] y,
    output reg  [K-1:0] result
);
    wire [K:0] plain = subtract ? {1'b0, x} - {1'b0, y} : {1'b0, x} + {1'b0, y};
    wire [K:0] wrapped = subtract ? plain + {1'b0, p} : plain - {1'b0, p};

    // The top bit of a difference is its sign.
    wire wraps = subtract ? plain[K] : !wrapped[K];

    always @(posedge clock) if (tick) result <= wraps ? wrapped[K-1:0] : plain[K-1:0];
endmodule

`default_nettype wire
