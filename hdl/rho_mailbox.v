// A queue of one item. Neither side's handshake depends on the other's within a cycle, so it takes an item in every
// second cycle at most.
`default_nettype none

module rho_mailbox #(
    parameter WIDTH = 1
) (
    input  wire             clock,
    input  wire             reset,
    input  wire             in_valid,
    output wire             in_ready,
    input  wire [WIDTH-1:0] in,
    output reg              out_valid,
    input  wire             out_ready,
    output reg  [WIDTH-1:0] out
);
    assign in_ready = !out_valid;

    always @(posedge clock) begin
        if (in_valid && in_ready) out <= in;
        out_valid <= !reset && (out_valid ? !out_ready : in_valid);
    end
endmodule

`default_nettype wire
