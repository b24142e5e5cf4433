from tests.support import play, refused


def test_a_template_serves_every_campaign_of_its_game():
    play("rules red; add G x2 hp=22 sp=4 weapon=pistol\nkeep g1 as=Booster")
    table = play("rules red; add Booster x6; add Big from=booster hp=30/30; add Booster9 hp=5")
    play("expect Booster1-6 hp=22 body_sp=4; expect Big hp=30 body_sp=4", table)
    assert table.send("bestiary").text == "Booster"
    refused(play("rules d20"), "add X from=Booster", "the bestiary has no Booster")


def test_a_template_is_never_replaced_silently_and_history_keeps_its_own_copy():
    table = play("rules red\nadd G hp=22\nkeep G as=Booster\nadd Booster x2\ndamage G 2")
    refused(table, "keep G as=booster", "already has")
    refused(table, "keep G as=Other; damage G 1", "line of its own")
    play("keep G as=Booster replace\nforget Booster\namend 2 add H x2\nexpect b1 hp=22", table)
    refused(table, "forget Booster", "unknown template")
