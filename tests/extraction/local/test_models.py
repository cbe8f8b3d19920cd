import pytest

from curator.extraction.local.models import trim_positions


@pytest.mark.real_model
@pytest.mark.parametrize("length", [5, 60])
def test_trimming_the_positions_changes_no_answer(length):
    torch, transformers = pytest.importorskip("torch"), pytest.importorskip("transformers")
    torch.manual_seed(0)
    config = transformers.DebertaV2Config(
        vocab_size=20,
        hidden_size=16,
        intermediate_size=16,
        num_hidden_layers=2,
        num_attention_heads=2,
        initializer_range=0.5,
        max_position_embeddings=32,
        position_buckets=16,
        relative_attention=True,
        position_biased_input=False,
        pos_att_type=["p2c", "c2p"],
    )
    network, tokens = transformers.DebertaV2Model(config).eval(), torch.randint(20, (2, length))
    whole = network(tokens).last_hidden_state
    trim_positions(network)
    assert torch.allclose(network(tokens).last_hidden_state, whole, atol=1e-5)
    assert network.encoder.layer[0].attention.self.pos_ebd_size == min(length, 16)
