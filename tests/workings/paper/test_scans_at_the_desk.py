import re
from io import BytesIO

from PIL import Image

from tests.workings.review.test_desk import Visitor


def test_a_doubtful_id_and_a_written_box_are_settled_from_their_pictures(office):
    (page, *rest) = office.exam.sit("spare-1", id="1009")
    page.write(office.exam.field("spare-1", "1b").boxes[0])
    office.grade(office.scan("stack.pdf", [page, *rest], turn=180))
    marker = Visitor(office.review())
    for _ in [page, *rest]:
        marker.see()
        assert 'data-turns="2"' in marker.follow("Files with no owner")
        marker.decide("assign", text="s1003")
    marker.see()
    (crop,) = re.findall(r'<img src="(pictures/[^"]+)"', marker.follow("Part 1b"))
    assert Image.open(BytesIO(marker.client.get(f"/token/{crop}").data)).width > 100
    marker.decide("as-key")
    result = office.grade()["s1003"]
    assert (result.status, result.score) == ("marked", result.out_of)
