// The end of a cascade: x modulo p, two ticks later, for x below 2p. It holds x for the first tick, so that its
// carry chain does not follow that of the last iteration.
`default_nettype none

module rho_reducer #(
    parameter K = 131
) (
    input  wire         clock,
    input  wire         tick,
    input  wire [K-1:0] p,
    input  wire [K:0]   x,
    output reg  [K-1:0] result
);
    reg  [K:0] held;
    wire [K:0] excess = held - {1'b0, p};

    always @(posedge clock) begin
        if (tick) begin
            held   <= x;
            result <= excess[K] ? held[K-1:0] : excess[K-1:0];
        end
    end
endmodule

`default_nettype wire
