// Sends packets in the form that rho_receiver takes.
`default_nettype none

module rho_sender #(
    parameter K = 131
) (
    input  wire           clock,
    input  wire           reset,
    input  wire           packet_valid,
    output wire           packet_ready,
    input  wire [63:0]    header,
    input  wire [4*K-1:0] numbers,
    output wire           word_valid,
    input  wire           word_ready,
    output wire [63:0]    word
);
    localparam PADDED = (K + 63) / 64 * 64;
    localparam integer WORDS = 1 + 4 * PADDED / 64;
    localparam BITS = $clog2(WORDS + 1);

    reg [64*WORDS-1:0] words;
    reg [BITS-1:0]     count;

    assign packet_ready = count == 0;
    assign word_valid   = !packet_ready;
    assign word         = words[63:0];

    integer i;
    always @(posedge clock) begin
        if (packet_valid && packet_ready) begin
            words <= {{4 * PADDED{1'b0}}, header};
            for (i = 0; i < 4; i = i + 1) words[64+i*PADDED+:K] <= numbers[i*K+:K];
            count <= WORDS[BITS-1:0];
        end else if (word_valid && word_ready) begin
            words <= words >> 64;
            count <= count - 1'b1;
        end
        if (reset) count <= 0;
    end
endmodule

`default_nettype wire
