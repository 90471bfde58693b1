// Montgomery's product x y / 2^K modulo an odd p, for y below p, after RHO_MULTIPLIER_TICKS(K, T).
//
// This is Miele's Algorithm 15, one bit of x in a cycle, in a cascade of stages that each take T bits. It departs
// from the chapter in three ways.
//
// - An iteration adds y, p, both or neither. Of y and y + p one is even and one odd, and both travel with the sum.
//   So the bit of x and the sum's parity select the addend, and one adder of one LUT6 a bit does the work of two.
// - At a tick a stage takes what its predecessor is just computing, so handing over costs no cycle.
// - If T does not divide K, zeros are put below x. They leave the sum at zero, so no stage needs to idle.
`include "rho_latency.vh"
`default_nettype none

module rho_multiplier #(
    parameter K = 131,
    parameter T = 9
) (
    input  wire         clock,
    input  wire         tick,
    input  wire [K-1:0] p,
    input  wire [K-1:0] x,
    input  wire [K-1:0] y,
    output wire [K-1:0] product
);
    localparam STAGES = `RHO_QUOTIENT(K, T);
    localparam PADDING = STAGES * T - K;

    wire [K:0] y_plus_p = {1'b0, y} + {1'b0, p};

    genvar i;
    generate
        for (i = 0; i < STAGES; i = i + 1) begin : stage
            localparam LEFT = (STAGES - i) * T;

            reg  [LEFT-1:0] bits;  // Those of x that are yet to come. Only the lowest T ever move.
            reg  [K:0]      even, odd;
            reg  [K:0]      sum;  // Below y + p.

            wire [K:0]      addend = bits[0] ? (sum[0] ? odd : even) : (sum[0] ? {1'b0, p} : {K + 1{1'b0}});
            // verilator lint_off UNUSED
            wire [K+1:0]    twice;
            // verilator lint_on UNUSED
            wire [K:0]      next_sum = twice[K+1:1];

            rho_chain #(.N(K + 2)) chain (.held({1'b0, sum}), .chosen({1'b0, addend}), .sum(twice));

            wire [LEFT-1:0] given_bits;
            wire [K:0]      given_even, given_odd, given_sum;
            if (i == 0) begin : first
                assign given_bits = {x, {PADDING{1'b0}}};
                assign given_even = y[0] ? y_plus_p : {1'b0, y};
                assign given_odd  = y[0] ? {1'b0, y} : y_plus_p;
                assign given_sum  = {K + 1{1'b0}};
            end else begin : later
                assign given_bits = stage[i-1].bits[T+:LEFT];
                assign given_even = stage[i-1].even;
                assign given_odd  = stage[i-1].odd;
                assign given_sum  = stage[i-1].next_sum;
            end

            always @(posedge clock) begin
                if (tick) begin
                    bits <= given_bits;
                    even <= given_even;
                    odd  <= given_odd;
                    sum  <= given_sum;
                end else if (T > 1) begin
                    bits[T-1:0] <= bits[T-1:0] >> 1;
                    sum         <= next_sum;
                end
            end
        end
    endgenerate

    rho_reducer #(.K(K)) reducer (.clock(clock), .tick(tick), .p(p), .x(stage[STAGES-1].next_sum), .result(product));
endmodule

`default_nettype wire
