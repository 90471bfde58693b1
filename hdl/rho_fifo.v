// A queue of 2^LOG_DEPTH items in a RAM, and one more in the RAM's output register.
`default_nettype none

module rho_fifo #(
    parameter WIDTH = 1,
    parameter LOG_DEPTH = 9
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
    reg  [WIDTH-1:0]   cells[0:(1<<LOG_DEPTH)-1];
    reg  [LOG_DEPTH:0] written, read;  // The top bit tells a full RAM from an empty one.

    wire writes = in_valid && in_ready;
    wire reads = written != read && (!out_valid || out_ready);

    assign in_ready = (written ^ read) != 1 << LOG_DEPTH;

    always @(posedge clock) begin
        if (writes) begin
            cells[written[LOG_DEPTH-1:0]] <= in;
            written                       <= written + 1'b1;
        end
        if (reads) begin
            out  <= cells[read[LOG_DEPTH-1:0]];
            read <= read + 1'b1;
        end
        out_valid <= reads || (out_valid && !out_ready);
        if (reset) begin
            written   <= 0;
            read      <= 0;
            out_valid <= 0;
        end
    end
endmodule

`default_nettype wire
