from ipaddress import ip_address

import pytest

from askance.webhooks.addresses import is_public

# Values only: nothing here is looked up or connected to.
PRIVATE = """
    127.0.0.1 127.255.0.9 0.0.0.0 10.1.2.3 172.16.0.1 192.168.1.1 169.254.10.20 100.64.0.1
    192.0.0.100 198.18.0.1 224.0.0.1 240.0.0.1 255.255.255.255
    :: ::1 fe80::1 fd12::1 fec0::1 ff02::1 ff0e::1 2001:db8::1 2001::1 64:ff9b:1::1
    ::ffff:127.0.0.1 ::ffff:10.0.0.1 ::10.0.0.1 64:ff9b::10.0.0.1 2002:a00:1::
"""
PUBLIC = "93.184.216.34 172.32.0.1 2606:2800::1 ::ffff:93.184.216.34 64:ff9b::93.184.216.34"


@pytest.mark.parametrize("address", PRIVATE.split())
def test_addresses_off_the_internet_are_private(address):
    assert not is_public(ip_address(address))


@pytest.mark.parametrize("address", PUBLIC.split())
def test_addresses_on_the_internet_are_public(address):
    assert is_public(ip_address(address))
